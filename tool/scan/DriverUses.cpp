#include "tool/scan/DriverUses.h"
#include "tool/model/CudaCalls.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/ControlFlow.h"
#include "tool/scan/Declarators.h"
#include "tool/scan/Definitions.h"
#include "tool/scan/PastedNames.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

void addDriverNames(const SourceTree &Tree, const SourceFile &File,
                    std::vector<DriverName> &Names) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
    const RawToken &Token = Tokens[At];
    // As in `dlsym(driver, "cuLaunchKernel")`, but not in a message.
    const bool IsLoaded =
        Token.Kind == RawToken::String && At > 3 &&
        llvm::any_of(Tokens.slice(At - 4, 4), [](const RawToken &Before) {
          return Before == "dlsym" || Before.Text.ends_with("GetProcAddress");
        });
    const StringRef Text = IsLoaded ? Token.Text.trim('"') : Token.Text;
    const DriverCall Kind = classifyDriverCall(Text);
    if (Kind == DriverCall::Unrelated ||
        isDead(Tree.conditionsAt({File.Id, Token.Offset})))
      continue;
    ArrayRef<RawToken> Rest = Tokens.drop_front(At + 1);
    DriverName Name{
        Span::between({File.Id, Token.Offset}, {File.Id, Token.end()}), Text,
        Kind,
        !IsLoaded && Rest.front() == "(" && Tokens[At - 1] != "define" &&
            Tokens[At - 1] != "." && Tokens[At - 1] != "->" &&
            Tokens[At - 1] != "CUDAAPI" &&
            isBeingDeclared(Tokens, At) != Truth::Yes};
    if (Name.IsCalled && Kind == DriverCall::Lookup)
      if (const auto Arguments = takeList(Rest);
          !Arguments.empty() && Arguments.back().size() == 1 &&
          Arguments.back().front().Kind == RawToken::String)
        Name.Sought = Arguments.back().front().Text.trim('"');
    Names.push_back(Name);
  }
}

/// The function or class that takes the list after the name at \p At, unless
/// it is known to launch nothing behind the support code's back.
StringRef calleeAt(ArrayRef<RawToken> Tokens, size_t At) {
  const RawToken &Before = Tokens[At - 1];
  const bool IsDeclared = isBeingDeclared(Tokens, At) == Truth::Yes;
  // A method may be a container's.
  if (!llvm::is_contained({"(", "{"}, Tokens[At + 1].Text) ||
      isKeywordBeforeBracket(Tokens[At].Text) ||
      llvm::is_contained({".", "->", ":", ","}, Before.Text) ||
      (IsDeclared && Before.Kind != RawToken::Identifier))
    return {};
  At -= IsDeclared;
  const StringRef Name = Tokens[At].Text;
  const bool IsKnown =
      Name == "auto" || Name.starts_with(SupportPrefix) ||
      (Name.starts_with(DriverPrefix) && !Name.starts_with("cudaLaunch")) ||
      (At > 1 && Tokens[At - 1] == "::" && Tokens[At - 2] == "std") ||
      effectOfCall(Name) == CallEffect::Harmless;
  return IsKnown ? StringRef() : Name;
}

/// A project may keep a copy of cuda.h.
bool isDriversHeader(const SourceFile &File) {
  return llvm::sys::path::filename(File.Path) == "cuda.h";
}

bool definesClass(const SourceFile &File, StringRef Name) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  for (size_t At = 1; At + 1 < Tokens.size(); ++At)
    if (Tokens[At] == Name && Tokens[At + 1] != ";" &&
        llvm::is_contained({"struct", "class"}, Tokens[At - 1].Text))
      return true;
  return false;
}

bool isDefinedIn(const SourceTree &Tree, StringRef Name) {
  for (FileId Id = 0; Id < Tree.size(); ++Id)
    if (const SourceFile &File = Tree[Id];
        File.mentions(Name) &&
        (definesClass(File, Name) ||
         llvm::any_of(File.Directives.Macros,
                      [&](const MacroDefinition &Macro) {
                        return Macro.Name == Name;
                      }) ||
         llvm::any_of(findFunctions(File), [&](const RawFunction &Defined) {
           return Defined.Name == Name;
         })))
      return true;
  return false;
}

/// After `CUfunction kernel`, the `launch` of `launch(kernel)` or the
/// `Launcher` of `Launcher run{kernel}`, if no file has it.
void addEscapes(const SourceTree &Tree, const SourceFile &File,
                std::map<Site, StringRef> &Escapes) {
  const std::array<StringRef, 4> Types{"CUfunction", "CUmodule", "CUtexref",
                                       "CUsurfref"};
  if (llvm::none_of(Types, [&](StringRef Type) { return File.mentions(Type); }))
    return;
  const ArrayRef<RawToken> Tokens = File.tokens();
  llvm::StringSet<> Handles;
  for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
    const RawToken &Token = Tokens[At];
    if (Token.Kind != RawToken::Identifier)
      continue;
    if (llvm::is_contained(Types, Tokens[At - 1].Text))
      Handles.insert(Token.Text);
    const StringRef Callee = calleeAt(Tokens, At);
    if (Callee.empty() || llvm::is_contained(Types, Callee))
      continue;
    ArrayRef<RawToken> Rest = Tokens.drop_front(At + 1);
    if (llvm::any_of(takeList(Rest),
                     [&](ArrayRef<RawToken> Argument) {
                       return Argument.size() == 1 &&
                              Handles.contains(Argument.front().Text);
                     }) &&
        !isDead(Tree.conditionsAt({File.Id, Token.Offset})) &&
        !isDefinedIn(Tree, Callee))
      Escapes.emplace(Site{File.Id, Token.Offset}, Callee);
  }
}

} // namespace

DriverUses findDriverUses(const SourceTree &Tree) {
  DriverUses Uses;
  if (llvm::none_of(llvm::seq(Tree.size()), [&](FileId Id) {
        return Tree[Id].mentions("cuModuleGetTexRef") ||
               Tree[Id].mentions("cuModuleGetSurfRef");
      }))
    return Uses;
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    const SourceFile &File = Tree[Id];
    if (isSupportFile(File.Path) || isDriversHeader(File))
      continue;
    if (!Tree.isForeign({Id, 0}) &&
        llvm::any_of(std::array{"Ref", "cuLaunch", "ArrayDestroy"},
                     [&](StringRef Part) {
                       return StringRef(File.Text).contains(Part);
                     }))
      addDriverNames(Tree, File, Uses.Names);
    Uses.HasMangledName |= StringRef(File.Text).contains("\"_Z");
    if (File.Editable)
      addEscapes(Tree, File, Uses.Escapes);
  }
  PastedNames Pasted(Tree);
  for (const StringRef Launch : DriverLaunches)
    for (const Site Use : Pasted.usesThatMaySpell(Launch))
      if (!isDead(Tree.conditionsAt(Use)))
        Uses.PastedLaunches.emplace(Use, Launch);
  return Uses;
}

} // namespace tex2obj
