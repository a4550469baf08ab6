#include "tool/migrate/Audit.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tex2obj {
namespace {

using llvm::ArrayRef;
using llvm::StringRef;

constexpr const char *CrashMessage = "Clang crashed on this file";

/// Its own references must go, so what no parse explains is an error.
bool isRemovedName(StringRef Name) {
  const LegacyName *Api = findLegacyName(Name);
  return Api &&
         (Api->Kind == LegacyName::Type || Api->Kind == LegacyName::Host);
}

class Auditor {
public:
  explicit Auditor(const Draft &Out)
      : Out(Out), Linked(Out.Linked), Tree(Out.Tree) {
    for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
      for (const auto &Branch : Facts.Active)
        ActiveIn[Branch].push_back(Parse);
      for (const LostName &Each : Facts.Lost)
        LostIn[Each.Where][Each.Shown].insert(Parse);
      for (const Site Where : llvm::make_first_range(Facts.Expansions))
        Expanded.insert(Where);
      if (Facts.Crashed)
        Crashed.insert(Facts.Unit);
    }
  }

  AuditResult run(ArrayRef<Sighting> Sightings) {
    for (const UnitId Id : Crashed)
      Found.push_back(
          {{}, Code::ParserCrash, {Linked.Units[Id].Main, 0}, CrashMessage});
    for (const Sighting &Each : Sightings)
      if (Each.Owner != None || isRemovedName(Each.Name))
        checkSighting(Each);
    for (FileId Id = 0; Id < Tree.size(); ++Id)
      if (Tree[Id].Editable)
        checkRunTimeUses(Tree[Id]);
    return {std::move(Found), std::move(Variables)};
  }

private:
  ArrayRef<unsigned> parsesOf(Site Where) const {
    const auto Parses = ActiveIn.find(
        {Where.File, Tree[Where.File].Directives.branchAt(Where.Offset)});
    if (Parses == ActiveIn.end())
      return {};
    return Parses->second;
  }

  /// Whether what \p Owner stands for can be meant in \p File: a name that
  /// links is searched for everywhere, also in other programs.
  bool concerns(unsigned Owner, FileId File) const {
    if (Owner >= Linked.Slots.size() || Linked.Units.including(File).empty())
      return true;
    return llvm::any_of(Linked.Units.including(File), [&](UnitId Here) {
      return llvm::any_of(
          Linked.Slots[Owner].Declarations, [&](Ref<Texture> Each) {
            return Linked.Units.mayLink(Here, Linked.unitOf(Each.Parse));
          });
    });
  }

  void refuse(const Sighting &Each, Code Id, Site Where, std::string Message) {
    std::vector<unsigned> Owners{Each.Owner};
    if (Each.Owner == None) {
      Owners.clear();
      for (const UnitId Unit : Linked.Units.including(Where.File))
        Owners.push_back(Out.Planned.valuesOf(Unit));
    } else if (!concerns(Each.Owner, Where.File)) {
      return;
    }
    if (Each.Scope == None)
      return Found.push_back(
          {std::move(Owners), Id, Where, std::move(Message)});
    for (const SlotId Passed :
         llvm::make_first_range(Out.Planned.Scopes[Each.Scope].Handles))
      Variables.try_emplace(Passed, Obstacle{Where, Message});
  }

  std::string errorBefore(unsigned Parse, Site Where) const {
    const std::vector<ParseError> &Errors = Linked.Parses[Parse].Errors;
    const ParseError *Nearest = &Errors.front();
    const uint32_t End = Tree[Where.File].lineEnd(Where.Offset);
    for (const ParseError &Each : Errors)
      if (Each.Where.File == Where.File && Each.Where.Offset <= End)
        Nearest = &Each;
    return Nearest->Message;
  }

  void checkSighting(const Sighting &Each) {
    const MacroDefinition *Macro =
        Tree[Each.Where.File].Directives.macroAt(Each.Where.Offset);
    for (const UnitId Id : Linked.Units.including(Each.Where.File))
      if (Crashed.contains(Id))
        return refuse(Each, Code::ParserCrash, {Linked.Units[Id].Main, 0},
                      CrashMessage);
    if (parsesOf(Each.Where).empty())
      return refuse(
          Each, Code::UnreachedBranch, Each.Where,
          inQuotes(Each.Name) +
              " is named in a branch that no "
              "configuration turned on (at most 64 are tried for a unit)");
    if (Macro && Each.Owner == None && !Expanded.contains(Each.Where) &&
        Unused.insert(Macro).second)
      Found.push_back(
          {{},
           Code::UnusedMacro,
           Each.Where,
           inQuotes(Each.Name) + " is left in a macro that nothing expands"});
    const auto Lost = LostIn.find(Each.Where);
    if (Lost == LostIn.end())
      return;
    for (const auto &[Shown, Parses] : Lost->second)
      if (Parses.size() >= parsesOf(Shown).size())
        refuse(Each, Code::UnparsedMention, Shown,
               inQuotes(Each.Name) + " is named in code that does not parse: " +
                   errorBefore(*Parses.begin(), Shown));
  }

  /// The textures that a driver API call at \p At may look up.
  std::vector<unsigned> lookedUp(const SourceFile &File, size_t At) const {
    const ArrayRef<RawToken> Tokens = File.tokens();
    StringRef Name;
    for (size_t Next = At + 2;
         Next < Tokens.size() && Tokens[Next].Depth > Tokens[At].Depth; ++Next)
      if (Tokens[Next].Kind == RawToken::String)
        Name = Tokens[Next].Text.trim('"');
    std::vector<unsigned> Owners;
    if (Tokens[At] == "cuModuleGetFunction") {
      for (const auto &[Kernel, Id] : Out.Planned.KernelReads)
        if (Linked.Routines[Kernel].first().Name == Name &&
            concerns(Id, File.Id))
          Owners.push_back(Id);
      return Owners;
    }
    const bool IsCompiled =
        llvm::any_of(Linked.Units.including(File.Id),
                     [&](UnitId Id) { return !Linked.Units[Id].IsOrphan; });
    for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots)) {
      const bool HostUsesIt = llvm::any_of(
          Each.Mentions, [](Ref<Mention> Use) { return !Use->InDevice; });
      if ((Name.empty() ? !HostUsesIt && IsCompiled
                        : Each.first().Name == Name) &&
          (concerns(Id, File.Id) || !HostUsesIt))
        Owners.push_back(Id);
    }
    return Owners;
  }

  void checkRunTimeUses(const SourceFile &File) {
    constexpr std::array<StringRef, 3> Lookups = {
        "cuModuleGetTexRef", "cuModuleGetSurfRef", "cuModuleGetFunction"};
    const StringRef Text = File.Text;
    if (llvm::none_of(Lookups,
                      [&](StringRef Each) { return File.mentions(Each); }) &&
        !Text.contains("texture") && !Text.contains("surface"))
      return;
    const ArrayRef<RawToken> Tokens = File.tokens();
    for (const auto &[At, Token] : llvm::enumerate(Tokens)) {
      const Site Where{File.Id, Token.Offset};
      const bool IsSource = Token.Kind == RawToken::String &&
                            Token.Text.contains('<') &&
                            Declaration.match(Token.Text);
      const bool IsLookup = llvm::is_contained(Lookups, Token.Text) && At > 0 &&
                            At + 1 < Tokens.size() && Tokens[At + 1] == "(";
      if ((!IsSource && !IsLookup) || isDead(Tree.conditionsAt(Where)))
        continue;
      if (IsSource) {
        Found.push_back({{},
                         Code::SourceInString,
                         Where,
                         "this string declares a reference"});
        continue;
      }
      std::vector<unsigned> Owners = lookedUp(File, At);
      if (Owners.empty() && Token == "cuModuleGetFunction")
        continue;
      std::string Message =
          inQuotes(Token.Text) + " finds by name what would change";
      if (!Owners.empty())
        Message +=
            " in " +
            llvm::sys::path::filename(
                Tree[Linked.Slots[Owners[0]].first().NameToken.Shown.File].Path)
                .str();
      Found.push_back({std::move(Owners), Code::DriverApi, Where, Message});
    }
  }

  const Draft &Out;
  const Program &Linked;
  const SourceTree &Tree;
  const llvm::Regex Declaration{"(^|[^[:alnum:]_]|\\\\n)(texture|surface) "
                                "*<[^<>]+> *[[:alpha:]_][[:alnum:]_]* *[;,(]"};
  std::map<std::pair<FileId, unsigned>, std::vector<unsigned>> ActiveIn;
  std::map<Site, std::map<Site, std::set<unsigned>>> LostIn;
  std::set<Site> Expanded;
  std::set<const MacroDefinition *> Unused;
  std::set<UnitId> Crashed;
  std::vector<Refusal> Found;
  std::map<SlotId, Obstacle> Variables;
};

} // namespace

AuditResult audit(const Draft &Out, ArrayRef<Sighting> Sightings) {
  return Auditor(Out).run(Sightings);
}

} // namespace tex2obj
