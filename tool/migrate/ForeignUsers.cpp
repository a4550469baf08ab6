#include "tool/migrate/ForeignUsers.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// The string literals of a file that may hold kernel source, one to a line.
std::string stringsOf(const SourceFile &File) {
  std::string Strings;
  if (!File.mentions("nvrtcCreateProgram") &&
      !StringRef(File.Text).contains("#include \\\"") &&
      !StringRef(File.Text).contains("R\""))
    return Strings;
  for (const RawToken &Token : File.tokens())
    if (Token.Kind == RawToken::String && !Token.InDirective)
      Strings += Token.Text.str() + "\n";
  return Strings;
}

/// What one text asks of the plan.
class Reviewer {
public:
  Reviewer(const ForeignText &Text, const std::set<FileId> &Compiled,
           const Draft &Out, AuditResult &Result)
      : Text(Text), Compiled(Compiled), Out(Out), Linked(Out.Linked),
        Result(Result), Name(llvm::sys::path::filename(Text.Source.Path)) {}

  void run() {
    for (SlotId Id = 0; Id < Linked.Slots.size(); ++Id)
      checkReference(Id);
    for (const auto &[Kernel, Id] : Out.Planned.KernelReads)
      checkKernel(Linked.Routines[Kernel].first(), Id);
    if (!Text.Findings.empty())
      keepCompiledFiles();
    if (isTemplate() || !Text.Includes.empty())
      keepSignatures();
  }

private:
  bool isTemplate() const { return Text.Source.Kind == OtherSource::Template; }

  void refuse(unsigned Owner, Site Where, const llvm::Twine &Message) {
    Code Id = Text.DeclaresReference ? Code::SourceInString : Code::DriverApi;
    if (isTemplate())
      Id = Code::OtherLanguage;
    Refused.insert(Out.Planned.Groups.find(Owner));
    if (Named.insert(Owner).second)
      Result.Refusals.push_back({{Owner}, Id, Where, (Name + Message).str()});
  }

  void checkReference(SlotId Id) {
    const Slot &Each = Linked.Slots[Id];
    const std::string &Own = Each.first().Name;
    const Site Where = Each.first().NameToken.Shown;
    const bool IsCompiled = Compiled.contains(Where.File);
    if (!Text.Findings.empty() && !Each.isUsedOnHost() && Text.quotes(Own))
      refuse(Id, Where, " finds " + inQuotes(Own) + " by name");
    else if (Text.ComputesLookup && !Each.isUsedOnHost() &&
             (IsCompiled || !Text.DeclaresReference))
      refuse(Id, Where,
             " finds references by computed names, and nothing else binds " +
                 inQuotes(Own));
    else if (IsCompiled && Text.IsLoader && !Each.isUsedOnHost())
      refuse(Id, Where,
             " loads this file, and nothing in C++ binds " + inQuotes(Own));
    else if (IsCompiled && !Text.Includes.empty() && Text.mentions(Own))
      refuse(Id, Where, " includes this file, and names " + inQuotes(Own));
  }

  void checkKernel(const Function &Kernel, SlotId Id) {
    const Site Where = Kernel.Signatures.front().Name.Shown;
    if (Text.IsLoader && Text.quotes(Kernel.Name) &&
        (Compiled.contains(Where.File) || !Linked.Slots[Id].isUsedOnHost()))
      refuse(Id, Where, " finds " + inQuotes(Kernel.Name) + " by name");
  }

  /// It has references of its own, which may go to any helper in them.
  void keepCompiledFiles() {
    for (const Edit &Each : Out.Edits)
      if (Each.Owner != None && Compiled.contains(Each.Where.Begin.File) &&
          !Refused.contains(Out.Planned.Groups.find(Each.Owner)))
        refuse(Each.Owner, Each.Where.Begin,
               " compiles this file, and still uses references");
  }

  void keepSignatures() {
    for (const Scope &Each : Out.Planned.Scopes)
      for (const RoutineId Member : Each.Members) {
        if (Each.Handles.empty())
          break;
        const Function &Changed = Linked.Routines[Member].first();
        const bool IsInSight =
            (isTemplate() && Changed.Runs == Space::Kernel) ||
            llvm::any_of(Changed.Signatures, [&](const Signature &Declared) {
              return Compiled.contains(Declared.Name.Shown.File);
            });
        if (!IsInSight || Changed.Name.empty() || !Text.mentions(Changed.Name))
          continue;
        for (const SlotId Id : llvm::make_first_range(Each.Handles))
          if (!Named.contains(Id))
            Result.avoidEdit(Out.Planned, Id, Code::OtherLanguage,
                             {Changed.Signatures.front().Name.Shown,
                              Name.str() + " names " + inQuotes(Changed.Name) +
                                  ", and cannot be edited"});
      }
  }

  const ForeignText &Text;
  const std::set<FileId> &Compiled;
  const Draft &Out;
  const Program &Linked;
  AuditResult &Result;
  const StringRef Name;
  /// The groups that it refuses, and the owners that a message names.
  std::set<unsigned> Refused, Named;
};

} // namespace

ForeignUsers::ForeignUsers(const SourceTree &Tree, UnitList &Units) {
  for (const OtherSource &Source : Units.project().OtherSources)
    // A template that a unit includes as it stands is parsed.
    if (Source.Kind != OtherSource::OtherDevice &&
        Tree.find(Source.Path) == NoFile)
      add({Source,
           llvm::expectedToOptional(readFileUpTo(Source.Path, MaxSourceBytes))
               .value_or("")},
          Units);
  for (FileId Id = 0, End = Tree.size(); Id < End; ++Id)
    if (ForeignText Strings({Tree[Id].Path}, stringsOf(Tree[Id]));
        !Strings.Includes.empty())
      add(std::move(Strings), Units);
}

void ForeignUsers::add(ForeignText Text, UnitList &Units) {
  if (Text.Findings.empty() && Text.Includes.empty() && !Text.IsLoader &&
      Text.Source.Kind != OtherSource::Template)
    return;
  std::set<FileId> Compiled;
  for (const std::string &Name :
       llvm::concat<const std::string>(Text.Includes, Text.FileNames))
    if (const FileId File = Units.graph().find(Text.Source.Path, Name);
        File != NoFile && !Compiled.contains(File)) {
      const Closure More = Units.graph().closureOf(File, Units.project().Flags);
      Compiled.insert(More.Files.begin(), More.Files.end());
    }
  Users.push_back({std::move(Text), std::move(Compiled)});
}

std::vector<Diagnostic> ForeignUsers::diagnostics() const {
  std::vector<Diagnostic> All;
  for (const User &Each : Users)
    if (Each.Text.Source.IsReported)
      llvm::append_range(All, Each.Text.Findings);
  return All;
}

void ForeignUsers::review(const Draft &Out, AuditResult &Result) const {
  for (const User &Each : Users)
    Reviewer(Each.Text, Each.Compiled, Out, Result).run();
}

} // namespace tex2obj
