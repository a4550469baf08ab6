#include "tool/migrate/Audit.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/Declarators.h"
#include "llvm/ADT/DenseSet.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

class LiveBranches {
public:
  explicit LiveBranches(const SourceTree &Tree) : Tree(Tree) {}
  bool holds(Site Where) {
    const auto [Entry, IsNew] = Known.try_emplace(
        {Where.File, Tree[Where.File].Directives.branchAt(Where.Offset)});
    if (IsNew)
      Entry->second = !isDead(Tree.conditionsAt(Where));
    return Entry->second;
  }

private:
  const SourceTree &Tree;
  std::map<std::pair<FileId, unsigned>, bool> Known;
};

bool isMemberAccess(ArrayRef<RawToken> Tokens, size_t At) {
  return At > 0 && (Tokens[At - 1] == "." || Tokens[At - 1] == "->");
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

  std::vector<NameOccurrence> run(std::vector<NameOccurrence> Api) {
    wantChangedNames();
    Occurrences = std::move(Api);
    for (const NameOccurrence &Occurrence : std::vector(Occurrences))
      wantMacroAround(Occurrence.Where, {});
    findPastedNames();
    while (!Wanted.empty())
      searchFiles(std::exchange(Wanted, {}));
    for (const NameOccurrence &Occurrence : std::vector(Occurrences))
      if (!Occurrence.OneParseWillDo)
        addDefinitionsAround(Occurrence);
    return std::move(Occurrences);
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
    Site Through;
  };

  void want(Interest Sought) {
    if (!Sought.Name.empty() &&
        Asked
            .emplace(Sought.Name, Sought.OwnedBy, Sought.Near, Sought.Class,
                     Sought.Through)
            .second)
      Wanted[hashName(Sought.Name)].push_back(Sought);
  }

  void wantMacroAround(Site Where, Owner OwnedBy, unsigned Class = None) {
    if (const MacroDefinition *Macro =
            Tree[Where.File].Directives.macroAt(Where.Offset))
      want({Macro->Name,
            OwnedBy,
            Where.File,
            Bare,
            Class,
            {Where.File, Macro->Begin}});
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
          want({Launcher, {}, Near, Either});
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
        if (!Sought.OwnedBy.hasGroup() || Sought.Through.valid())
          continue;
        for (const Site Where : Pasted.usesThatMaySpell(Sought.Name))
          if ((Sought.Near == NoFile ||
               areCompiledTogether(Sought.Near, Where.File)) &&
              Live.holds(Where))
            Occurrences.push_back(
                {Where, Sought.Name, Sought.OwnedBy, Sought.Class});
      }
  }

  /// `LOG(sample(i))` must be parsed with each definition of LOG, since the one
  /// in force may drop its argument.
  void addDefinitionsAround(const NameOccurrence &Inner) {
    const SourceFile &File = Tree[Inner.Where.File];
    const ArrayRef<RawToken> Tokens = File.tokens();
    size_t At = File.tokenAt(Inner.Where.Offset);
    if (At >= Tokens.size() || Tokens[At].InDirective)
      return;
    llvm::SmallVector<StringRef> Pending;
    if (Inner.Through.valid())
      Pending.push_back(Inner.Name);
    for (unsigned Depth = Tokens[At].Depth; Depth > 0 && At > 1;)
      if (--At; Tokens[At] == "(" && Tokens[At].Depth < Depth) {
        Depth = Tokens[At].Depth;
        Pending.push_back(Tokens[At - 1].Text);
      }
    for (llvm::StringSet<> Seen; !Pending.empty();) {
      const StringRef Name = Pending.pop_back_val();
      if (!Seen.insert(Name).second)
        continue;
      llvm::SmallVector<Site> Definitions;
      for (const MacroChange &Macro : Macros.changesOf(Name)) {
        if (!Macro.Defines || !areCompiledTogether(Macro.Where.File, File.Id) ||
            !Live.holds(Macro.Where))
          continue;
        Definitions.push_back(Macro.Where);
        for (const auto &[Index, Token] : llvm::enumerate(Macro.Body))
          if (Token.Kind == RawToken::Identifier &&
              (Index + 1 == Macro.Body.size() || Macro.Body[Index + 1] == "("))
            Pending.push_back(Token.Text);
      }
      for (const Site Definition : Definitions)
        if (Definitions.size() > 1)
          Occurrences.push_back({Inner.Where, Inner.Name, Inner.OwnedBy,
                                 Inner.Class, Definition});
    }
  }

  void searchFiles(const std::map<uint64_t, std::vector<Interest>> &Interests) {
    for (FileId Id = 0; Id < Tree.size(); ++Id) {
      const SourceFile &File = Tree[Id];
      llvm::StringMap<std::vector<const Interest *>> Here;
      for (const uint64_t Hash : File.names())
        if (const auto Named = Interests.find(Hash); Named != Interests.end())
          for (const Interest &Sought : Named->second)
            if (Sought.Near == NoFile || areCompiledTogether(Sought.Near, Id))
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
          if (counts(*Sought, File, At)) {
            Occurrences.push_back({Where, Token.Text, Sought->OwnedBy,
                                   Sought->Class, Sought->Through});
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
  std::set<std::tuple<StringRef, Owner, FileId, unsigned, Site>> Asked;
  std::map<uint64_t, std::vector<Interest>> Wanted;
  std::vector<NameOccurrence> Occurrences;
};

} // namespace

std::vector<NameOccurrence> findRemovedApi(const SourceTree &Tree) {
  std::vector<NameOccurrence> Occurrences;
  LiveBranches Live(Tree);
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    const SourceFile &File = Tree[Id];
    if (!File.Editable || isSupportFile(File.Path) ||
        llvm::none_of(legacyNames(), [&](const LegacyName &Row) {
          return Row.Kind != LegacyName::Field && File.mentions(Row.Name);
        }))
      continue;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (size_t At = 0; At + 1 < Tokens.size(); ++At) {
      const RawToken &Token = Tokens[At];
      const LegacyName *Api = Token.Kind == RawToken::Identifier
                                  ? findLegacyName(Token.Text)
                                  : nullptr;
      if (!Api || Api->Kind == LegacyName::Field ||
          isMemberAccess(Tokens, At) || isInCondition(File, Token) ||
          (Api->isTemplate() && Tokens[At + 1] != "<"))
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

std::vector<NameOccurrence> findChangedNames(const EditSet &Edits,
                                             std::vector<NameOccurrence> Api,
                                             PastedNames &Pasted,
                                             MacroIndex &Macros) {
  return Search(Edits, Pasted, Macros).run(std::move(Api));
}

} // namespace tex2obj
