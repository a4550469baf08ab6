#include "tool/migrate/Audit.h"
#include "tool/runtime/SupportFiles.h"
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
  return After == "(" && Before != "return" && Before != "else" &&
         (Before.Kind == RawToken::Identifier ||
          llvm::is_contained({"*", "&", ">", ")"}, Before.Text));
}

/// Whether the token is in a directive other than a macro's definition.
bool isInCondition(const SourceFile &File, const RawToken &Token) {
  return Token.InDirective && !File.Directives.macroAt(Token.Offset);
}

class Search {
public:
  Search(const Draft &Out, PastedNames &Pasted)
      : Out(Out), Tree(Out.Tree), Live(Tree), Pasted(Pasted) {}

  std::vector<Sighting> run(std::vector<Sighting> Api) {
    wantChangedNames();
    Found = std::move(Api);
    for (const Sighting &Each : std::vector(Found))
      wantMacroAround(Each.Where, None);
    sightPastedNames();
    while (!Wanted.empty())
      searchFiles(std::exchange(Wanted, {}));
    return std::move(Found);
  }

private:
  /// Whether a name counts after `.` or `->`.
  enum Access { Bare, Member, Either };
  struct Interest {
    StringRef Name;
    unsigned Owner;
    /// It counts in what is compiled with this file; with none, wherever it may
    /// be declared again.
    FileId Near;
    Access As = Bare;
    unsigned Scope = None;
    Site Through;
  };

  void want(Interest Each) {
    if (!Each.Name.empty() &&
        Asked
            .emplace(Each.Name, Each.Owner, Each.Near, Each.Scope, Each.Through)
            .second)
      Wanted[hashName(Each.Name)].push_back(Each);
  }

  void wantMacroAround(Site Where, unsigned Owner, unsigned Scope = None) {
    if (const MacroDefinition *Macro =
            Tree[Where.File].Directives.macroAt(Where.Offset))
      want({Macro->Name,
            Owner,
            Where.File,
            Bare,
            Scope,
            {Where.File, Macro->Begin}});
  }

  void wantRoutine(const Routine &Changed, unsigned Scope) {
    const SlotId Owner = Out.Planned.Scopes[Scope].Handles.front().first;
    for (const Ref<Function> &Each : Changed.Versions)
      for (const Signature &Declared : Each->Signatures) {
        const FileId Near = Declared.Name.Shown.File;
        // Any file may declare it again for itself.
        const bool Links =
            !Each->Symbol.empty() && Declared.IsDefinition &&
            (Each->Runs == Space::Kernel || Each->IsExternC ||
             Near == Out.Linked.Units[Out.Linked.unitOf(Each.Parse)].Main);
        want({Each->Name, Owner, Near, Each->IsMethod ? Either : Bare, Scope});
        if (Links)
          want({Each->Name, Owner, NoFile, Bare, Scope});
        for (const std::string &Alias : Each->Aliases)
          want({Alias, None, Near, Either});
      }
  }

  void wantFields(FileId Near) {
    for (const LegacyName &Field : legacyNames())
      if (Field.Kind == LegacyName::Field)
        want({Field.Name, None, Near, Member});
  }

  void wantChangedNames() {
    const Plan &Planned = Out.Planned;
    for (const auto &[Id, Each] : llvm::enumerate(Out.Linked.Slots))
      for (const Ref<Texture> &Declared : Each.Declarations) {
        const FileId Near = Declared->NameToken.Shown.File;
        want({Declared->Name, static_cast<unsigned>(Id), Near,
              Declared->Kind == Texture::Global ? Bare : Either});
        if (Planned.Slots[Id].Route == Way::DeviceVariable && Each.escapes())
          wantFields(NoFile);
      }
    for (const auto &[Id, Each] : llvm::enumerate(Planned.Scopes))
      if (!Each.Handles.empty())
        for (const RoutineId Member : Each.Members)
          wantRoutine(Out.Linked.Routines[Member], Id);
    for (const UnitFacts &Facts : Out.Linked.Parses)
      for (const std::string &Name : Facts.Typedefs)
        want({Name, Planned.valuesOf(Facts.Unit),
              Out.Linked.Units[Facts.Unit].Main});
    // Those who see only a forward declaration need the header for a field.
    Out.forEach(&UnitFacts::Types, [&](unsigned, const TypeUse &Each) {
      if (!Each.ForwardKeyword.valid())
        return;
      wantFields(Each.Name.Shown.File);
      want({"channelDesc", None, Each.Name.Shown.File, Member});
    });
    for (const Edit &Each : Out.Edits)
      if (Each.Where.valid())
        wantMacroAround(Each.Where.Begin, Each.Owner);
  }

  bool areCompiledTogether(FileId A, FileId B) const {
    const UnitList &Units = Out.Linked.Units;
    ArrayRef<UnitId> Fewer = Units.including(A), More = Units.including(B);
    if (Fewer.size() > More.size())
      std::swap(Fewer, More);
    return A == B || llvm::any_of(Fewer, [&](UnitId Each) {
             return llvm::binary_search(More, Each);
           });
  }

  /// Outside its class's file, a template's static texture needs a qualifier.
  bool isBareNameOfMember(const Interest &Each, const SourceFile &File,
                          size_t At) const {
    if (Each.Owner >= Out.Linked.Slots.size() || Each.Near == File.Id ||
        At == 0)
      return false;
    const Texture &Declared = Out.Linked.Slots[Each.Owner].first();
    return Declared.Kind == Texture::TemplateMember &&
           Declared.Name == Each.Name && File.tokens()[At - 1] != "::" &&
           !isMemberAccess(File.tokens(), At);
  }

  bool counts(const Interest &Each, const SourceFile &File, size_t At) const {
    if (Each.As != Bare)
      return Each.As == Member ? isMemberAccess(File.tokens(), At)
                               : !isBareNameOfMember(Each, File, At);
    return Each.Near == NoFile ? mayDeclareFunction(File.tokens(), At)
                               : !isMemberAccess(File.tokens(), At);
  }

  void sightPastedNames() {
    // A kernel may keep its signature only because its launch is yet to be
    // parsed.
    for (const auto &[Kernel, Id] : Out.Planned.KernelReads)
      if (const StringRef Name = Out.Linked.Routines[Kernel].first().Name;
          Out.Planned.Slots[Id].Route == Way::DeviceVariable)
        for (const Site Where : Pasted.usesThatMaySpell(Name))
          if (Live.holds(Where))
            Found.push_back({Where, Name});
    for (const std::vector<Interest> &Namesakes :
         llvm::make_second_range(Wanted))
      for (const Interest &Each : Namesakes) {
        if (Each.Owner == None || Each.Through.valid())
          continue;
        for (const Site Where : Pasted.usesThatMaySpell(Each.Name))
          if ((Each.Near == NoFile ||
               areCompiledTogether(Each.Near, Where.File)) &&
              Live.holds(Where))
            Found.push_back({Where, Each.Name, Each.Owner, Each.Scope});
      }
  }

  void searchFiles(const std::map<uint64_t, std::vector<Interest>> &Interests) {
    for (FileId Id = 0; Id < Tree.size(); ++Id) {
      const SourceFile &File = Tree[Id];
      llvm::StringMap<std::vector<const Interest *>> Here;
      for (const uint64_t Hash : File.names())
        if (const auto Named = Interests.find(Hash); Named != Interests.end())
          for (const Interest &Each : Named->second)
            if (Each.Near == NoFile || areCompiledTogether(Each.Near, Id))
              Here[Each.Name].push_back(&Each);
      if (Here.empty())
        continue;
      const ArrayRef<RawToken> Tokens = File.tokens();
      for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
        const auto Named = Here.find(Token.Text);
        const Site Where{Id, Token.Offset};
        if (Named == Here.end() || isInCondition(File, Token) ||
            !Live.holds(Where))
          continue;
        for (const Interest *Each : Named->second)
          if (counts(*Each, File, At)) {
            Found.push_back(
                {Where, Token.Text, Each->Owner, Each->Scope, Each->Through});
            wantMacroAround(Where, Each->Owner, Each->Scope);
          }
      }
    }
  }

  const Draft &Out;
  const SourceTree &Tree;
  LiveBranches Live;
  PastedNames &Pasted;
  std::set<std::tuple<StringRef, unsigned, FileId, unsigned, Site>> Asked;
  std::map<uint64_t, std::vector<Interest>> Wanted;
  std::vector<Sighting> Found;
};

} // namespace

std::vector<Sighting> sightRemovedApi(const SourceTree &Tree) {
  std::vector<Sighting> Found;
  LiveBranches Live(Tree);
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    const SourceFile &File = Tree[Id];
    if (!File.Editable || isSupportFile(File.Path) ||
        llvm::none_of(legacyNames(), [&](const LegacyName &Each) {
          return Each.Kind != LegacyName::Field && File.mentions(Each.Name);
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
        Found.push_back({{Id, Token.Offset}, Token.Text});
    }
  }
  return Found;
}

std::vector<Sighting> sightChangedNames(const Draft &Out,
                                        std::vector<Sighting> Api,
                                        PastedNames &Pasted) {
  return Search(Out, Pasted).run(std::move(Api));
}

} // namespace tex2obj
