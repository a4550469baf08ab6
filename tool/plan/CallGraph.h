// What each step of host code may run. Code that no parse saw is read from its
// raw tokens, when a step first leads there.

#ifndef TEX2OBJ_PLAN_CALLGRAPH_H
#define TEX2OBJ_PLAN_CALLGRAPH_H

#include "tool/plan/Program.h"
#include "tool/scan/Definitions.h"

namespace tex2obj {

/// In these, Parse is None for code that was read from raw tokens.
using BodyRef = Ref<HostBody>;
using StepRef = Ref<HostStep>;

struct Callees {
  /// It runs one of these, if there are any.
  std::vector<BodyRef> Bodies;
  /// Or else it runs code outside the project, which does this.
  std::optional<CallEffect> Outside;
  /// The functions whose address it takes.
  std::vector<BodyRef> Addressed;

  CallEffect effect() const { return Outside.value_or(CallEffect::Harmless); }
};

class CallGraph {
public:
  enum Depth {
    /// Where a name is not resolved, `size` and the like are a library's, and
    /// only a macro acts without being called. Few files are read.
    Local,
    /// Any name may be any function or class of the project.
    WholeProgram
  };
  explicit CallGraph(const Program &Linked, Depth Reach = Local)
      : Linked(Linked), Reach(Reach) {}

  const Program &Linked;

  const Callees &calleesOf(StepRef Step);
  /// The functions that the unit defines. A body with no site holds what is
  /// outside any.
  std::vector<BodyRef> bodiesOf(UnitId Unit);

private:
  struct RawFile {
    std::vector<RawFunction> Functions;
    std::optional<HostBody> FileScope;
  };

  void index();
  RawFile &rawFile(FileId File);
  BodyRef rawBody(Span Text, const RawFunction *Defined = nullptr);
  std::vector<BodyRef> macrosNamed(llvm::StringRef Name);
  const std::vector<BodyRef> &functionsNamed(llvm::StringRef Name);
  std::vector<BodyRef> inProgramOf(StepRef Caller,
                                   std::vector<BodyRef> Bodies) const;
  Callees resolve(StepRef Step);
  Callees resolveMention(StepRef Step);

  const Depth Reach;
  bool IsIndexed = false;
  llvm::StringMap<std::vector<BodyRef>> Parsed, Functions;
  llvm::StringMap<std::vector<std::pair<FileId, const MacroDefinition *>>>
      Macros;
  /// The `{` of each function that some parse saw.
  std::set<Site> ParsedBraces;
  std::map<FileId, RawFile> RawFiles;
  std::map<Span, HostBody> RawBodies;
  std::map<const HostStep *, Callees> Resolved;
};

} // namespace tex2obj

#endif
