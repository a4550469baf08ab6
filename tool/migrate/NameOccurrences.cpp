#include "tool/migrate/Audit.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/Declarators.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

class LiveBranches {
public:
  explicit LiveBranches(const SourceTree &Tree) : Tree(Tree) {}
  bool holds(Site Where) {
    const auto [Entry, IsNew] = Known.try_emplace(Tree.regionOf(Where));
    if (IsNew)
      Entry->second = !isDead(Tree.conditionsAt(Where));
    return Entry->second;
  }

private:
  const SourceTree &Tree;
  std::map<Region, bool> Known;
};

bool isMemberAccess(ArrayRef<RawToken> Tokens, size_t At) {
  return At > 0 && (Tokens[At - 1] == "." || Tokens[At - 1] == "->");
}

/// `lib::texture`, but not `static ::texture`.
bool isQualified(ArrayRef<RawToken> Tokens, size_t At) {
  return At > 1 && Tokens[At - 1] == "::" &&
         Tokens[At - 2].Kind == RawToken::Identifier &&
         Tokens[At - 2].end() == Tokens[At - 1].Offset;
}

/// Whether the name has a type before it and parameters after it, or is handed
/// to a macro that could supply them.
bool mayDeclareFunction(ArrayRef<RawToken> Tokens, size_t At) {
  if (At < 2 || At + 1 >= Tokens.size())
    return false;
  const RawToken &Before = Tokens[At - 1], &After = Tokens[At + 1];
  if (Before == "(")
    return Tokens[At - 2] == "void" ||
           (Tokens[At - 2].Kind == RawToken::Identifier &&
            Tokens[At - 2].Text.upper() == Tokens[At - 2].Text);
  return After == "(" && isBeingDeclared(Tokens, At) != Truth::No;
}

/// Whether the token is in a directive other than a macro's definition.
bool isInCondition(const SourceFile &File, const RawToken &Token) {
  return Token.InDirective && !File.Directives.macroAt(Token.Offset);
}

class Search {
public:
  Search(const EditSet &Edits, PastedNames &Pasted, MacroIndex &Macros)
      : Edits(Edits), Tree(Edits.Tree), Live(Tree), Pasted(Pasted),
        Macros(Macros) {}

  ChangedNames run(std::vector<NameOccurrence> Api) {
    wantChangedNames();
    Occurrences = std::move(Api);
    for (const NameOccurrence &Occurrence : std::vector(Occurrences))
      wantMacroAround(Occurrence.Where, {});
    // These files must be parsed, so that the check reads them.
    for (const Span Name : llvm::make_first_range(Edits.Planned.DriverCalls))
      Occurrences.push_back({.Where = Name.Begin,
                             .Name = Tree.text(Name),
                             .OneParseWillDo = true});
    findPastedNames();
    while (!Wanted.empty())
      searchFiles(std::exchange(Wanted, {}));
    std::set<std::pair<Site, StringRef>> Places;
    for (const NameOccurrence &Occurrence : Occurrences)
      if (!Occurrence.OneParseWillDo)
        Places.emplace(Occurrence.Where, Occurrence.Name);
    for (const auto &[Where, Name] : Places)
      pairWithDefinitions(Where, Name);
    markSettled();
    return {std::move(Occurrences), std::move(MacroUses)};
  }

private:
  /// Whether a name counts after `.` or `->`.
  enum Access { Bare, Member, Either };
  struct Interest {
    StringRef Name;
    Owner OwnedBy;
    /// It counts in what is compiled with this file; with none, wherever it may
    /// be declared again.
    FileId Near;
    Access As = Bare;
    unsigned Class = None;
    /// A template that launches, which only nvcc can instantiate.
    bool IsLauncher = false;
  };

  void want(Interest Sought) {
    if (!Sought.Name.empty() &&
        Asked.emplace(Sought.Name, Sought.OwnedBy, Sought.Near, Sought.Class)
            .second)
      Wanted[hashName(Sought.Name)].push_back(Sought);
  }

  void wantMacroAround(Site Where, Owner OwnedBy, unsigned Class = None) {
    const MacroDefinition *Macro =
        Tree[Where.File].Directives.macroAt(Where.Offset);
    if (!Macro)
      return;
    Relevant[Macro->Name].insert(Tree.regionOf(Where));
    // A refusal takes the whole group, so one owner can stand for it.
    if (OwnedBy.hasGroup())
      OwnedBy =
          FirstOwners
              .try_emplace({Edits.Planned.Groups.find(OwnedBy), Where.File},
                           OwnedBy)
              .first->second;
    want({Macro->Name, OwnedBy, Where.File, Bare, Class});
  }

  void wantFunction(const Function &Changed, unsigned Class) {
    const ReferenceId Passed =
        Edits.Planned.SignatureClasses[Class].Handles.front().first;
    for (const Ref<DeclaredFunction> &Version : Changed.Versions)
      for (const Signature &Declared : Version->Signatures) {
        const FileId Near = Declared.Name.FileLoc.File;
        // Any file may declare it again for itself.
        const bool Links =
            !Version->Symbol.empty() && Declared.IsDefinition &&
            (Version->Runs == Space::Kernel || Version->IsExternC ||
             Near ==
                 Edits.Linked.Units[Edits.Linked.unitOf(Version.Parse)].Main);
        want({Version->Name, Passed, Near, Version->IsMethod ? Either : Bare,
              Class});
        if (Links)
          want({Version->Name, Passed, NoFile, Bare, Class});
        want({Declared.PointerName, {}, Near, Either});
        if (const std::optional<std::string> &Class = Version->UnnamedMemberOf)
          want({*Class, {}, Near, Either});
        for (const std::string &Launcher : Version->LaunchingTemplates)
          want({Launcher, {}, Near, Either, None, /*IsLauncher=*/true});
      }
  }

  void wantFields(FileId Near) {
    for (const LegacyName &Field : legacyNames())
      if (Field.Kind == LegacyName::Field)
        want({Field.Name, {}, Near, Member});
  }

  void wantChangedNames() {
    const Plan &Planned = Edits.Planned;
    for (const auto &[Id, Subject] : Edits.Linked.References.withIds())
      for (const Ref<DeclaredReference> &Declared : Subject.Declarations) {
        const FileId Near = Declared->NameToken.FileLoc.File;
        want({Declared->Name, Id, Near,
              Declared->Kind == DeclaredReference::Global ? Bare : Either});
        if (Planned.References[Id].Passing == HandlePassing::DeviceVariable &&
            Subject.escapes())
          wantFields(NoFile);
      }
    for (const auto &[Id, Class] : llvm::enumerate(Planned.SignatureClasses))
      if (!Class.Handles.empty())
        for (const FunctionId Member : Class.Members)
          wantFunction(Edits.Linked.Functions[Member], Id);
    for (const UnitFacts &Facts : Edits.Linked.Parses)
      for (const std::string &Name : Facts.Typedefs)
        want({Name, Owner::valuesOf(Facts.Unit),
              Edits.Linked.Units[Facts.Unit].Main});
    // Those who see only a forward declaration need the header for a field.
    Edits.forEach(&UnitFacts::Types, [&](unsigned, const TypeUse &Use) {
      if (!Use.ForwardKeyword.valid())
        return;
      wantFields(Use.Name.FileLoc.File);
      want({"channelDesc", {}, Use.Name.FileLoc.File, Member});
    });
    for (const Edit &Change : Edits.All)
      if (Change.Where.valid())
        wantMacroAround(Change.Where.Begin, Change.OwnedBy);
  }

  bool areCompiledTogether(FileId A, FileId B) const {
    const UnitList &Units = Edits.Linked.Units;
    ArrayRef<UnitId> Fewer = Units.including(A), More = Units.including(B);
    if (Fewer.size() > More.size())
      std::swap(Fewer, More);
    return A == B || llvm::any_of(Fewer, [&](UnitId UnitNumber) {
             return llvm::binary_search(More, UnitNumber);
           });
  }

  bool isInCudaUnit(FileId File) const {
    const UnitList &Units = Edits.Linked.Units;
    return llvm::any_of(Units.including(File), [&](UnitId Id) {
      return Units[Id].Lang == Language::Cuda;
    });
  }

  /// Outside its class's file, a template's static texture needs a qualifier.
  bool isBareNameOfMember(const Interest &Sought, const SourceFile &File,
                          size_t At) const {
    if (!Sought.OwnedBy.isReference() || Sought.Near == File.Id || At == 0)
      return false;
    const DeclaredReference &Declared =
        Edits.Linked.References[Sought.OwnedBy.reference()].first();
    return Declared.Kind == DeclaredReference::TemplateMember &&
           Declared.Name == Sought.Name && File.tokens()[At - 1] != "::" &&
           !isMemberAccess(File.tokens(), At);
  }

  bool counts(const Interest &Sought, const SourceFile &File, size_t At) const {
    if (Sought.As != Bare)
      return Sought.As == Member ? isMemberAccess(File.tokens(), At)
                                 : !isBareNameOfMember(Sought, File, At);
    return Sought.Near == NoFile ? mayDeclareFunction(File.tokens(), At)
                                 : !isMemberAccess(File.tokens(), At);
  }

  void findPastedNames() {
    // A kernel may keep its signature only because its launch is yet to be
    // parsed.
    for (const auto &[Kernel, Id] : Edits.Planned.KernelReads)
      if (const StringRef Name = Edits.Linked.Functions[Kernel].first().Name;
          Edits.Planned.References[Id].Passing == HandlePassing::DeviceVariable)
        for (const Site Where : Pasted.usesThatMaySpell(Name))
          if (Live.holds(Where))
            Occurrences.push_back({Where, Name});
    for (const std::vector<Interest> &Namesakes :
         llvm::make_second_range(Wanted))
      for (const Interest &Sought : Namesakes) {
        if (!Sought.OwnedBy.hasGroup() || Relevant.contains(Sought.Name))
          continue;
        for (const Site Where : Pasted.usesThatMaySpell(Sought.Name))
          if ((Sought.Near == NoFile ||
               areCompiledTogether(Sought.Near, Where.File)) &&
              Live.holds(Where))
            Occurrences.push_back(
                {Where, Sought.Name, Sought.OwnedBy, Sought.Class});
      }
  }

  /// A namesake in a function that is no template and does not change means the
  /// same in each unit.
  void markSettled() {
    std::set<Site> Edited;
    for (const Edit &Change : Edits.All)
      Edited.insert({Change.Where.Begin, Change.Origin.FileLoc});
    std::map<Site, Site> FirstByLast;
    Edits.forEach(&UnitFacts::Functions,
                  [&](unsigned, const DeclaredFunction &Version) {
                    for (const Signature &Declared : Version.Signatures) {
                      const Site First = Declared.Name.FileLoc,
                                 Last = Declared.Where.Last.FileLoc;
                      if (const auto Next = Edited.lower_bound(First);
                          Last.File == First.File &&
                          Declared.Name.SpellingLoc.Begin == First &&
                          (Next == Edited.end() || Last < *Next))
                        FirstByLast[Version.IsTemplate ? First : Last] = First;
                    }
                  });
    for (NameOccurrence &Occurrence : Occurrences)
      if (const auto Around = FirstByLast.lower_bound(Occurrence.Where);
          Occurrence.Class != None && Around != FirstByLast.end() &&
          Around->second <= Occurrence.Where)
        Occurrence.OneParseWillDo = true;
  }

  /// The definitions of the macro, and of those that it calls, where there is a
  /// choice.
  const std::set<Region> &choicesBehind(StringRef Macro, FileId User) {
    const auto [Entry, IsNew] = Choices.try_emplace({Macro, User});
    llvm::SetVector<StringRef> Names;
    if (IsNew)
      Names.insert(Macro);
    for (size_t Next = 0; Next < Names.size(); ++Next) {
      llvm::SmallVector<Region> Definitions;
      for (const MacroChange &Change : Macros.changesOf(Names[Next])) {
        if (!Change.Defines || !areCompiledTogether(Change.Where.File, User) ||
            !Live.holds(Change.Where))
          continue;
        Definitions.push_back(Tree.regionOf(Change.Where));
        for (const auto &[Index, Token] : llvm::enumerate(Change.Body))
          if (Token.Kind == RawToken::Identifier &&
              (Index + 1 == Change.Body.size() ||
               Change.Body[Index + 1] == "("))
            Names.insert(Token.Text);
      }
      if (Definitions.size() > 1)
        Entry->second.insert(Definitions.begin(), Definitions.end());
    }
    return Entry->second;
  }

  /// A macro's use must be parsed with each definition that holds a name. So
  /// must `LOG(sample(i))` with each of LOG, since one may drop its argument.
  void pairWithDefinitions(Site Where, StringRef Name) {
    const SourceFile &File = Tree[Where.File];
    const ArrayRef<RawToken> Tokens = File.tokens();
    size_t At = File.tokenAt(Where.Offset);
    if (At >= Tokens.size() || Tokens[At].InDirective)
      return;
    const Region Use = Tree.regionOf(Where);
    const auto Pair = [&](StringRef Macro) {
      if (!Paired.emplace(Use, Macro).second)
        return;
      for (const Region &Definition : choicesBehind(Macro, File.Id))
        MacroUses.emplace(Use, Definition);
      for (const Region &Definition : Relevant.lookup(Macro))
        if (areCompiledTogether(Definition.first, File.Id))
          MacroUses.emplace(Use, Definition);
    };
    if (Relevant.contains(Name))
      Pair(Name);
    for (unsigned Depth = Tokens[At].Depth; Depth > 0 && At > 1;)
      if (--At; Tokens[At] == "(" && Tokens[At].Depth < Depth) {
        Depth = Tokens[At].Depth;
        Pair(Tokens[At - 1].Text);
      }
  }

  void searchFiles(const std::map<uint64_t, std::vector<Interest>> &Interests) {
    for (FileId Id = 0; Id < Tree.size(); ++Id) {
      const SourceFile &File = Tree[Id];
      llvm::StringMap<std::vector<const Interest *>> Here;
      for (const uint64_t Hash : File.names())
        if (const auto Named = Interests.find(Hash); Named != Interests.end())
          for (const Interest &Sought : Named->second)
            if ((Sought.Near == NoFile ||
                 areCompiledTogether(Sought.Near, Id)) &&
                (!Sought.IsLauncher || isInCudaUnit(Id)))
              Here[Sought.Name].push_back(&Sought);
      if (Here.empty())
        continue;
      const ArrayRef<RawToken> Tokens = File.tokens();
      for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
        const auto Named = Here.find(Token.Text);
        const Site Where{Id, Token.Offset};
        if (Named == Here.end() || isInCondition(File, Token) ||
            !Live.holds(Where))
          continue;
        for (const Interest *Sought : Named->second)
          if (counts(*Sought, File, At) &&
              Listed
                  .emplace(Where, Sought->OwnedBy, Sought->Class, Sought->Near)
                  .second) {
            Occurrences.push_back({Where, Token.Text, Sought->OwnedBy,
                                   Sought->Class, /*OneParseWillDo=*/false,
                                   Sought->Near});
            wantMacroAround(Where, Sought->OwnedBy, Sought->Class);
          }
      }
    }
  }

  const EditSet &Edits;
  const SourceTree &Tree;
  LiveBranches Live;
  PastedNames &Pasted;
  MacroIndex &Macros;
  std::set<std::tuple<StringRef, Owner, FileId, unsigned>> Asked;
  std::set<std::tuple<Site, Owner, unsigned, FileId>> Listed;
  std::map<std::pair<GroupId, FileId>, Owner> FirstOwners;
  /// By a macro's name, its definitions that hold an occurrence or an edit.
  llvm::StringMap<std::set<Region>> Relevant;
  std::map<std::pair<StringRef, FileId>, std::set<Region>> Choices;
  std::set<std::pair<Region, StringRef>> Paired;
  std::set<std::pair<Region, Region>> MacroUses;
  std::map<uint64_t, std::vector<Interest>> Wanted;
  std::vector<NameOccurrence> Occurrences;
};

} // namespace

std::vector<NameOccurrence> findRemovedApi(const SourceTree &Tree,
                                           const UnitList &Units) {
  std::vector<NameOccurrence> Occurrences;
  LiveBranches Live(Tree);
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    const SourceFile &File = Tree[Id];
    if (!File.Editable || isSupportFile(File.Path) ||
        llvm::none_of(legacyNames(), [&](const LegacyName &Row) {
          return Row.Kind != LegacyName::Field && File.mentions(Row.Name);
        }))
      continue;
    const bool MeansOtherTextures =
        !Units.including(Id).empty() &&
        llvm::all_of(Units.including(Id), [&](UnitId Including) {
          return Units[Including].MeansOtherTextures;
        });
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t At = 0; At + 1 < Tokens.size(); ++At) {
      const RawToken &Token = Tokens[At];
      const LegacyName *Api = Token.Kind == RawToken::Identifier
                                  ? findLegacyName(Token.Text)
                                  : nullptr;
      if (!Api || Api->Kind == LegacyName::Field ||
          (MeansOtherTextures && Token == "texture") ||
          isMemberAccess(Tokens, At) || isInCondition(File, Token) ||
          (Api->isTemplate() &&
           (Tokens[At + 1] != "<" || isQualified(Tokens, At))))
        continue;
      // An object's fetch has a template argument or a pointer for the result.
      if (Api->isDeviceFunction() &&
          (Api->Kind != LegacyName::Fetch || Tokens[At + 1] != "(" ||
           (At + 2 < Tokens.size() && Tokens[At + 2] == "&")))
        continue;
      if (Live.holds({Id, Token.Offset}))
        Occurrences.push_back({{Id, Token.Offset}, Token.Text});
    }
  }
  return Occurrences;
}

ChangedNames findChangedNames(const EditSet &Edits,
                              std::vector<NameOccurrence> Api,
                              PastedNames &Pasted, MacroIndex &Macros) {
  return Search(Edits, Pasted, Macros).run(std::move(Api));
}

} // namespace tex2obj
