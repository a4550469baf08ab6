#include "tool/plan/UnseenUses.h"
#include "tool/inputs/FileKinds.h"
#include "tool/plan/LateWrites.h"
#include "tool/scan/Declarators.h"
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
    if (isBeingDeclared(Tokens, At) == Truth::Yes)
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
  explicit UnseenUseFinder(const Plan &Planned)
      : Planned(Planned), Linked(Planned.Linked), Tree(Linked.Tree),
        IsLaunched(Planned.SignatureClasses.size()) {
    for (const UnitFacts &Facts : Linked.Parses)
      Missing.push_back(findMissingHeaders(Facts, Tree));
    for (const Ref<Call> &Use : Linked.Calls)
      IsLaunched[Planned.ClassIds[Linked.functionOf(
          Use.Parse, Use->Callees.front())]] = true;
    for (const auto &[Id, Kernel] : Linked.Functions.withIds())
      if (Kernel.Runs == Space::Kernel && IsLaunched[Planned.ClassIds[Id]])
        for (const Ref<DeclaredFunction> &Version : Kernel.Versions)
          for (const Signature &Declared : Version->Signatures)
            FilesWithLaunchedKernels.insert(Declared.Name.FileLoc.File);
    const bool HasOrphans =
        llvm::any_of(Linked.Parses, [&](const UnitFacts &Facts) {
          return Linked.Units[Facts.Unit].IsOrphan;
        });
    for (UnitId Id = 0; Id < Linked.Units.size(); ++Id) {
      HasProgram |= Tree[Linked.Units[Id].Main].Directives.DefinesMain;
      if (HasOrphans)
        for (const FileId File : Linked.Units.standInsFor(Id))
          StandIns.insert(File);
    }
  }

  std::optional<Obstacle> findFor(FunctionId Id) const {
    const Function &Declared = Linked.Functions[Id];
    if (Declared.Runs == Space::Host || Declared.first().IsPointerType)
      return std::nullopt;
    const bool IsInHeader =
        llvm::any_of(Declared.Versions, [&](Ref<DeclaredFunction> Seen) {
          return isInHeader(Seen);
        });
    if (const Site Use = findUseInClientsMacro(Declared); Use.valid())
      return {{Use, "nothing here expands this macro, and its users would "
                    "pass no handle"}};
    for (const Ref<DeclaredFunction> &Version : Declared.Versions) {
      const Site Where = Version->Signatures.front().Name.FileLoc;
      const bool LacksHeader = !Missing[Version.Parse].empty();
      if (Version->CanBeOverridden && (IsInHeader || LacksHeader))
        return {{Where, "code that was not seen may override this function"}};
      if (StandIns.contains(Where.File))
        return {{Where, "other flags could include this file in place of its "
                        "namesake, whose callers pass no handle"}};
      if (!Version->isDefined())
        continue;
      const bool Links = !Version->Symbol.empty();
      const bool IsProgram = Tree[mainFileOf(Version)].Directives.DefinesMain;
      if (Declared.Runs == Space::Kernel && !IsLaunched[Planned.ClassIds[Id]] &&
          (LacksHeader || IsInHeader || (Links && !IsProgram)) &&
          !seemsDead(Where) && !isNamedInUnparsedCode(Version))
        return {{Where, "no launch of this kernel was found"}};
      if (Version->IsExternC && Links && !IsProgram && !IsInHeader &&
          (!IsLaunched[Planned.ClassIds[Id]] ||
           isBoundForOthers(Planned.SignatureClasses[Planned.ClassIds[Id]])))
        return {{Where, "another file's own prototype of this extern \"C\" "
                        "function would still link"}};
      if (Links && !IsInHeader)
        if (std::optional<Obstacle> Why = findUnseenPrototype(Version))
          return Why;
    }
    return std::nullopt;
  }

private:
  FileId mainFileOf(Ref<DeclaredFunction> Version) const {
    return Linked.Units[Linked.unitOf(Version.Parse)].Main;
  }

  /// A kernel that nothing launches, among others that a program does. If it is
  /// launched after all, that fails to compile or to link.
  bool seemsDead(Site Kernel) const {
    return HasProgram && FilesWithLaunchedKernels.contains(Kernel.File);
  }

  /// Whether a function binds one of its textures and launches nothing, which
  /// leaves the launch to its caller.
  bool isBoundForOthers(const SignatureClass &Reader) const {
    std::set<FunctionId> Launchers;
    for (const Ref<Call> &Use : Linked.Calls)
      if (Use->Kind != Call::Plain)
        Launchers.insert(Linked.functionOf(Use.Parse, Use->Caller));
    for (const ReferenceId Id : llvm::make_first_range(Reader.Handles))
      for (const Ref<Mention> &Use : Linked.References[Id].Mentions)
        if (!Use->InDevice && Use->Use != Mention::Field &&
            !Launchers.contains(Linked.functionOf(Use.Parse, Use->Function)))
          return true;
    return false;
  }

  /// Units and branches are parsed because they name what is to change, so its
  /// launch may be yet to come. The audit sees to those that never are.
  bool isNamedInUnparsedCode(Ref<DeclaredFunction> Kernel) const {
    const auto IsParsed = [&](Site Where) {
      return llvm::any_of(Linked.Parses, [&](const UnitFacts &Facts) {
        return Facts.Active.contains(Tree.regionOf(Where));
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
  Site findUseInClientsMacro(const Function &Declared) const {
    const Ref<DeclaredFunction> First = Declared.Versions.front();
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

  bool isInHeader(Ref<DeclaredFunction> Version) const {
    return Linked.Units[Linked.unitOf(Version.Parse)].IsOrphan ||
           llvm::any_of(Version->Signatures, [&](const Signature &Declared) {
             return Declared.Name.FileLoc.File != mainFileOf(Version);
           });
  }

  /// No header that was read declares it, but one that is missing seems to.
  std::optional<Obstacle>
  findUnseenPrototype(Ref<DeclaredFunction> Defined) const {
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

  const Plan &Planned;
  const Program &Linked;
  const SourceTree &Tree;
  /// For each parse.
  std::vector<std::vector<MissingHeader>> Missing;
  /// For each signature class.
  std::vector<bool> IsLaunched;
  std::set<FileId> FilesWithLaunchedKernels, StandIns;
  bool HasProgram = false;
};

/// Such a call compiled, so some header that is missing has a prototype.
bool precedesEveryDeclaration(const UnitFacts &Facts, const Call &Use) {
  return !Facts.Errors.empty() && llvm::all_of(Use.Callees, [&](unsigned Id) {
    const DeclaredFunction &Callee = Facts.Functions[Id];
    return !Callee.IsMethod && !Callee.IsPointerType &&
           Use.At.Token < Callee.Signatures.front().Name.Token &&
           !Facts.Functions[Use.Caller].IsTemplate;
  });
}

void useUnmistakableHandles(Plan &Planned, const SignatureClass &Tied,
                            Site Where) {
  for (const ReferenceId Id : llvm::make_first_range(Tied.Handles))
    if (Planned.Linked.References[Id].first().Kind ==
        DeclaredReference::TemplateMember)
      Planned.useVariable(
          Id, {Where, "a call without the handle could still compile"});
    else if (Planned.References[Id].Passing != HandlePassing::DeviceVariable)
      Planned.References[Id].Typed = true;
}

/// A missing header amid a file's code, where it can use what \p Earlier
/// declares. One among the file's first directives holds what that code needs
/// instead.
Site findMissingCodeAfter(const Program &Linked, unsigned Parse, Site Earlier) {
  for (const auto &[Where, Name, Angled] :
       Linked.Units[Linked.unitOf(Parse)].Includes.Missing) {
    const SourceFile &File = Linked.Tree[Where.File];
    if (!Angled && (Where.File != Earlier.File || Earlier < Where) &&
        Linked.Parses[Parse].Active.contains(Linked.Tree.regionOf(Where)) &&
        llvm::any_of(File.tokens().take_front(File.tokenAt(Where.Offset)),
                     [](const RawToken &Token) {
                       return !Token.InDirective &&
                              (Token == ";" || Token == "}");
                     }) &&
        llvm::none_of(Linked.Units[Linked.unitOf(Parse)].Includes.Edges,
                      [&](const Closure::Edge &Inclusion) {
                        return Inclusion.To == Where.File &&
                               Inclusion.From == Earlier.File &&
                               Inclusion.Directive->Begin < Earlier.Offset;
                      }))
      return Where;
  }
  return {};
}

/// Whether no macro stands between the host's code and the reference's name.
bool isWrittenOutOnHost(const Program &Linked, ReferenceId Id) {
  const Reference &Subject = Linked.References[Id];
  const auto IsWrittenOut = [&](const Anchor &Name) {
    return Name.SpellingLoc.valid() && Name.SpellingLoc.Begin == Name.FileLoc &&
           Linked.Tree[Name.FileLoc.File].Editable;
  };
  return !Subject.IsShared && Subject.Namesakes.size() <= 1 &&
         llvm::all_of(Subject.Declarations,
                      [&](Ref<DeclaredReference> Declared) {
                        const Site Name = Declared->NameToken.FileLoc;
                        const SourceFile &File = Linked.Tree[Name.File];
                        return IsWrittenOut(Declared->NameToken) &&
                               File.tokens()[File.tokenAt(Name.Offset)].Depth ==
                                   0;
                      }) &&
         llvm::all_of(Subject.Mentions, [&](Ref<Mention> Use) {
           // A macro may quote or paste its parameter.
           return Use->InDevice || Use->Use == Mention::ApiArgument ||
                  (IsWrittenOut(Use->Name) && !Use->AsParameter.valid());
         });
}

} // namespace

void keepSignaturesForUnseenUses(Plan &Planned) {
  const UnseenUseFinder Finder(Planned);
  const auto Keep = [&](const SignatureClass &Tied, const Obstacle &Why) {
    for (const ReferenceId Id : llvm::make_first_range(Tied.Handles))
      Planned.useVariable(Id, Why);
  };
  for (const SignatureClass &Tied : Planned.SignatureClasses)
    if (!Tied.Frozen && !Tied.Handles.empty())
      for (const FunctionId Member : Tied.Members)
        if (const std::optional<Obstacle> Why = Finder.findFor(Member))
          Keep(Tied, *Why);
  for (const Ref<Call> &Use : Planned.Linked.Calls)
    if (Use->isGuessed() && Use->Caller != None &&
        !Planned.calleeOf(Use).Frozen &&
        precedesEveryDeclaration(Planned.Linked.Parses[Use.Parse], *Use))
      Keep(Planned.calleeOf(Use),
           {Use->At.FileLoc,
            "the prototype that this call relies on was not found"});
}

void rejectUnseenCalls(Plan &Planned) {
  const Program &Linked = Planned.Linked;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    llvm::StringMap<unsigned> LongestOverload;
    for (const DeclaredFunction &Declared : Facts.Functions)
      if (Declared.Runs != Space::Host)
        LongestOverload[Declared.Qualified] = std::max(
            LongestOverload[Declared.Qualified], Declared.ParameterCount);
    for (const auto &[Index, Declared] : llvm::enumerate(Facts.Functions)) {
      const SignatureClass &Tied = Planned.signatureClassOf(Parse, Index);
      if (Tied.Frozen || Tied.Handles.empty() ||
          (Tied.Position == None &&
           LongestOverload.lookup(Declared.Qualified) <=
               Declared.ParameterCount))
        continue;
      useUnmistakableHandles(Planned, Tied,
                             Declared.Signatures.front().Name.FileLoc);
    }
  }
  // A client's own class may have a default argument where the handle goes.
  for (const Ref<Call> &Use : Linked.Calls)
    if (Use->HasDependentCallee && !Planned.calleeOf(Use).Frozen &&
        !Planned.calleeOf(Use).Handles.empty() &&
        (!languageOfSource(Linked.Tree[Use->At.FileLoc.File].Path) ||
         findMissingCodeAfter(Linked, Use.Parse, Use->At.FileLoc).valid()))
      useUnmistakableHandles(Planned, Planned.calleeOf(Use), Use->At.FileLoc);
}

void rejectUnseenWrites(Plan &Planned) {
  const Program &Linked = Planned.Linked;
  for (const ReferenceId Id : findArrayTextures(Linked)) {
    const Reference &Subject = Linked.References[Id];
    if (Planned.References[Id].Passing != HandlePassing::DeviceVariable ||
        !Subject.isRead())
      continue;
    const Site Name = Subject.first().NameToken.FileLoc;
    Site Include;
    for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
      if (!Include.valid())
        Include = findMissingCodeAfter(Linked, Declared.Parse, Name);
    if (!Include.valid() && languageOfSource(Linked.Tree[Name.File].Path))
      continue;
    const std::string Needs =
        inQuotes(Subject.first().Name) +
        " needs a device-side variable, which would miss a sampler write by ";
    if (Planned.References[Id].VariableKeepsName)
      continue;
    if (Planned.canKeepName(Id) && isWrittenOutOnHost(Linked, Id))
      Planned.keepName(Id);
    else if (Include.valid())
      Planned.Findings.push_back(
          {{Id},
           Code::NoRoute,
           Include,
           Needs + "this missing header; name its folder with `-- -I FOLDER`"});
    else if (Linked.Units.isOnlyInOrphans(Name.File) &&
             !Linked.bindersOf(Subject).empty())
      Planned.Findings.push_back({{Id},
                                  Code::NoRoute,
                                  Name,
                                  Needs + "a file that includes this header; "
                                          "give tex2obj such a file too"});
  }
}

} // namespace tex2obj
