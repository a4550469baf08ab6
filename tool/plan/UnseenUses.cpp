#include "tool/plan/UnseenUses.h"
#include "tool/inputs/FileKinds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

struct MissingHeader {
  Site Where;
  StringRef Name;
};

/// The quoted #includes that failed.
std::vector<MissingHeader> findMissingHeaders(const UnitFacts &Facts,
                                              const SourceTree &Tree) {
  std::vector<MissingHeader> Missing;
  for (const ParseError &Error : Facts.Errors)
    for (const IncludeDirective &Include :
         Tree[Error.Where.File].Directives.Includes)
      if (!Include.Angled && Include.Begin <= Error.Where.Offset &&
          Error.Where.Offset < Include.End)
        Missing.push_back({Error.Where, Include.Name});
  return Missing;
}

/// Where \p File launches \p Name, or with \p AnyUse names it, if it never
/// declares it.
Site findUseWithoutDeclaration(const SourceFile &File, StringRef Name,
                               bool AnyUse) {
  const ArrayRef<RawToken> Tokens = File.tokens();
  Site Use;
  for (size_t At = 1; At + 1 < Tokens.size(); ++At) {
    const RawToken &Before = Tokens[At - 1];
    if (Tokens[At] != Name || Before == "." || Before == "->")
      continue;
    if (Before.Kind == RawToken::Identifier && !Before.InDirective &&
        Before != "else" && Before != "return")
      return {};
    size_t Next = At + 1;
    if (Tokens[Next] == "<")
      while (Next + 1 < Tokens.size() && Tokens[Next] != ";" &&
             !Tokens[Next].Text.starts_with("<<"))
        ++Next;
    if (!Use.valid() && (AnyUse || Tokens[Next].Text.starts_with("<<")))
      Use = {File.Id, Tokens[At].Offset};
  }
  return Use;
}

class UnseenUseFinder {
public:
  explicit UnseenUseFinder(const Plan &Made)
      : Made(Made), Linked(Made.Linked), Tree(Linked.Tree),
        IsLaunched(Made.Scopes.size()) {
    for (const UnitFacts &Facts : Linked.Parses)
      Missing.push_back(findMissingHeaders(Facts, Tree));
    for (const Ref<Call> &Use : Linked.Calls)
      IsLaunched[Made.ScopeIds[Linked.routineOf(Use.Parse,
                                                Use->Callees.front())]] = true;
    for (const auto &[Id, Kernel] : llvm::enumerate(Linked.Routines))
      if (Kernel.Runs == Space::Kernel && IsLaunched[Made.ScopeIds[Id]])
        for (const Ref<Function> &Version : Kernel.Versions)
          for (const Signature &Declared : Version->Signatures)
            FilesWithLaunchedKernels.insert(Declared.Name.Shown.File);
    for (UnitId Id = 0; Id < Linked.Units.size(); ++Id)
      HasProgram |= Tree[Linked.Units[Id].Main].Directives.DefinesMain;
  }

  std::optional<Obstacle> findFor(RoutineId Id) const {
    const Routine &Declared = Linked.Routines[Id];
    if (Declared.Runs == Space::Host || Declared.first().IsPointerType)
      return std::nullopt;
    const bool IsInHeader =
        llvm::any_of(Declared.Versions,
                     [&](Ref<Function> Seen) { return isInHeader(Seen); });
    if (const Site Use = findUseInClientsMacro(Declared); Use.valid())
      return {{Use, "nothing here expands this macro, and its users would "
                    "pass no handle"}};
    for (const Ref<Function> &Version : Declared.Versions) {
      const Site Where = Version->Signatures.front().Name.Shown;
      const bool LacksHeader = !Missing[Version.Parse].empty();
      if (Version->CanBeOverridden && (IsInHeader || LacksHeader))
        return {{Where, "code that was not seen may override this function"}};
      if (!Version->isDefined())
        continue;
      const bool Links = !Version->Symbol.empty();
      const bool IsProgram = Tree[mainFileOf(Version)].Directives.DefinesMain;
      if (Declared.Runs == Space::Kernel && !IsLaunched[Made.ScopeIds[Id]] &&
          (LacksHeader || IsInHeader || (Links && !IsProgram)) &&
          !seemsDead(Where) && !isNamedInUnparsedCode(Version))
        return {{Where, "no launch of this kernel was found"}};
      if (Version->IsExternC && Links && !IsProgram && !IsInHeader &&
          (!IsLaunched[Made.ScopeIds[Id]] ||
           isBoundForOthers(Made.Scopes[Made.ScopeIds[Id]])))
        return {{Where, "another file's own prototype of this extern \"C\" "
                        "function would still link"}};
      if (Links && !IsInHeader)
        if (std::optional<Obstacle> Why = findUnseenPrototype(Version))
          return Why;
    }
    return std::nullopt;
  }

private:
  FileId mainFileOf(Ref<Function> Version) const {
    return Linked.Units[Linked.unitOf(Version.Parse)].Main;
  }

  /// A kernel that nothing launches, among others that a program does. If it is
  /// launched after all, that fails to compile or to link.
  bool seemsDead(Site Kernel) const {
    return HasProgram && FilesWithLaunchedKernels.contains(Kernel.File);
  }

  /// Whether a function binds one of its textures and launches nothing, which
  /// leaves the launch to its caller.
  bool isBoundForOthers(const Scope &Reader) const {
    std::set<RoutineId> Launchers;
    for (const Ref<Call> &Use : Linked.Calls)
      if (Use->Kind != Call::Plain)
        Launchers.insert(Linked.routineOf(Use.Parse, Use->Caller));
    for (const SlotId Id : llvm::make_first_range(Reader.Handles))
      for (const Ref<Mention> &Use : Linked.Slots[Id].Mentions)
        if (!Use->InDevice && Use->Use != Mention::Field &&
            !Launchers.contains(Linked.routineOf(Use.Parse, Use->Function)))
          return true;
    return false;
  }

  /// Units and branches are parsed because they name what is to change, so its
  /// launch may be yet to come. The audit sees to those that never are.
  bool isNamedInUnparsedCode(Ref<Function> Kernel) const {
    const auto IsParsed = [&](Site Where) {
      const std::pair Region(
          Where.File, Tree[Where.File].Directives.branchAt(Where.Offset));
      return llvm::any_of(Linked.Parses, [&](const UnitFacts &Facts) {
        return Facts.Active.contains(Region);
      });
    };
    for (FileId Id = 0; Id < Tree.size(); ++Id) {
      if (!Tree[Id].mentions(Kernel->Name))
        continue;
      for (const RawToken &Token : Tree[Id].tokens())
        if (const Site Where{Id, Token.Offset};
            Token == Kernel->Name && !IsParsed(Where) &&
            !isDead(Tree.conditionsAt(Where)))
          return true;
    }
    return false;
  }

  /// A header's macro that names it, and that no other text in the tree names.
  Site findUseInClientsMacro(const Routine &Declared) const {
    const Ref<Function> First = Declared.Versions.front();
    if (First->IsMethod)
      return {};
    for (const FileId Id :
         Linked.Units[Linked.unitOf(First.Parse)].Includes.Files) {
      const SourceFile &File = Tree[Id];
      if (!File.mentions(First->Name) || languageOfSource(File.Path))
        continue;
      for (const RawToken &Token : File.tokens())
        if (const MacroDefinition *Macro =
                Token == First->Name ? File.Directives.macroAt(Token.Offset)
                                     : nullptr;
            Macro && Macro->Name != First->Name && isUnused(*Macro, File))
          return {Id, Token.Offset};
    }
    return {};
  }

  bool isUnused(const MacroDefinition &Macro, const SourceFile &Home) const {
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (Id != Home.Id && Tree[Id].mentions(Macro.Name))
        return false;
    return llvm::count(Home.tokens(), Macro.Name) ==
           llvm::count_if(Home.Directives.Macros,
                          [&](const MacroDefinition &Other) {
                            return Other.Name == Macro.Name;
                          });
  }

  bool isInHeader(Ref<Function> Version) const {
    return Linked.Units[Linked.unitOf(Version.Parse)].IsOrphan ||
           llvm::any_of(Version->Signatures, [&](const Signature &Declared) {
             return Declared.Name.Shown.File != mainFileOf(Version);
           });
  }

  /// No header that was read declares it, but one that is missing seems to.
  std::optional<Obstacle> findUnseenPrototype(Ref<Function> Defined) const {
    const ArrayRef<MissingHeader> Lacking = Missing[Defined.Parse];
    const FileId Own = mainFileOf(Defined);
    for (const auto &[Where, Name] : Lacking)
      if (llvm::sys::path::stem(Name) == llvm::sys::path::stem(Tree[Own].Path))
        return {{Where, "this header was not found, and may declare " +
                            inQuotes(Defined->Name)}};
    if (Defined->Runs != Space::Kernel && Lacking.empty())
      return std::nullopt;
    for (UnitId Id = 0; Id < Linked.Units.size(); ++Id) {
      const Unit &Client = Linked.Units[Id];
      if (Client.Main == Own || !Tree[Client.Main].mentions(Defined->Name) ||
          !Linked.Units.mayLink(Id, Linked.unitOf(Defined.Parse)) ||
          llvm::any_of(Client.Includes.Files, [&](FileId Header) {
            return Header != Client.Main &&
                   Tree[Header].mentions(Defined->Name);
          }))
        continue;
      const bool SharesHeader =
          Defined->Qualified == "::" + Defined->Name &&
          llvm::any_of(Lacking, [&](const MissingHeader &Header) {
            return llvm::is_contained(Client.Includes.LibraryHeaders,
                                      Header.Name);
          });
      if (const Site Use = findUseWithoutDeclaration(
              Tree[Client.Main], Defined->Name, SharesHeader);
          Use.valid())
        return {{Use, "this file has the prototype of " +
                          inQuotes(Defined->Name) +
                          " from a header that was not found"}};
    }
    return std::nullopt;
  }

  const Plan &Made;
  const Program &Linked;
  const SourceTree &Tree;
  /// For each parse.
  std::vector<std::vector<MissingHeader>> Missing;
  /// For each scope.
  std::vector<bool> IsLaunched;
  std::set<FileId> FilesWithLaunchedKernels;
  bool HasProgram = false;
};

/// Such a call compiled, so some header that is missing has a prototype.
bool precedesEveryDeclaration(const UnitFacts &Facts, const Call &Made) {
  return !Facts.Errors.empty() && llvm::all_of(Made.Callees, [&](unsigned Id) {
    const Function &Callee = Facts.Functions[Id];
    return !Callee.IsMethod && !Callee.IsPointerType &&
           Made.At.Token < Callee.Signatures.front().Name.Token &&
           !Facts.Functions[Made.Caller].IsTemplate;
  });
}

} // namespace

void keepSignaturesForUnseenUses(Plan &Made) {
  const UnseenUseFinder Finder(Made);
  const auto Keep = [&](const Scope &Tied, const Obstacle &Why) {
    for (const SlotId Id : llvm::make_first_range(Tied.Handles))
      Made.useVariable(Id, Why);
  };
  for (const Scope &Tied : Made.Scopes)
    if (!Tied.Fixed && !Tied.Handles.empty())
      for (const RoutineId Member : Tied.Members)
        if (const std::optional<Obstacle> Why = Finder.findFor(Member))
          Keep(Tied, *Why);
  for (const Ref<Call> &Use : Made.Linked.Calls)
    if (Use->Guessed && Use->Caller != None && !Made.calleeOf(Use).Fixed &&
        precedesEveryDeclaration(Made.Linked.Parses[Use.Parse], *Use))
      Keep(Made.calleeOf(Use),
           {Use->At.Shown,
            "the prototype that this call relies on was not found"});
}

void rejectUnseenCalls(Plan &Made) {
  const Program &Linked = Made.Linked;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    llvm::StringMap<unsigned> LongestOverload;
    for (const Function &Declared : Facts.Functions)
      if (Declared.Runs != Space::Host)
        LongestOverload[Declared.Qualified] = std::max(
            LongestOverload[Declared.Qualified], Declared.ParameterCount);
    for (const auto &[Index, Declared] : llvm::enumerate(Facts.Functions)) {
      const Scope &Tied = Made.scopeOf(Parse, Index);
      if (Tied.Fixed || Tied.Handles.empty() ||
          (Tied.Position == None &&
           LongestOverload.lookup(Declared.Qualified) <=
               Declared.ParameterCount))
        continue;
      for (const SlotId Id : llvm::make_first_range(Tied.Handles))
        if (Linked.Slots[Id].first().Kind == Texture::TemplateMember)
          Made.useVariable(Id,
                           {Declared.Signatures.front().Name.Shown,
                            "a call without the handle could still compile"});
        else if (Made.Slots[Id].Route != Way::DeviceVariable)
          Made.Slots[Id].Typed = true;
    }
  }
}

} // namespace tex2obj
