#include "tool/migrate/DistinctUnits.h"
#include "tool/scan/Conditions.h"
#include "tool/scan/Definitions.h"
#include "tool/scan/Nesting.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
using ItemsByFile = std::map<FileId, std::vector<TopLevelItem>>;

/// The files that bear on some places in headers.
class Slice {
public:
  Slice(const SourceTree &Tree, ItemsByFile &Items, std::set<FileId> Files,
        std::set<FileId> Mains)
      : Tree(Tree), Items(Items), Files(std::move(Files)),
        Mains(std::move(Mains)) {}

  void startFrom(const std::set<Site> &Places) {
    for (const Site Where : Places)
      if (Files.contains(Where.File))
        reach(Where);
    while (!Unsought.empty())
      findUsers(Unsought.pop_back_val());
    findDefiners();
  }

  /// Those with code that leads to the places; and of these, the ones that any
  /// includer may use, since they declare something under an unknown name.
  std::set<FileId> Users, Unclear;
  /// Those that give a meaning to a word of that code.
  std::set<FileId> Definers;

private:
  const std::vector<TopLevelItem> &itemsOf(FileId File) {
    const auto [Entry, IsNew] = Items.try_emplace(File);
    if (IsNew)
      Entry->second = findTopLevelItems(Tree[File]);
    return Entry->second;
  }

  const TopLevelItem &itemAt(Site Where) {
    const bool InMacro = Tree.inMacroDefinition(Where);
    return *llvm::partition_point(
        itemsOf(Where.File), [&](const TopLevelItem &Item) {
          return Item.IsMacro == InMacro ? Item.Text.end() <= Where : InMacro;
        });
  }

  void reach(Site Where) {
    Users.insert(Where.File);
    if (Mains.contains(Where.File))
      return;
    const TopLevelItem &Item = itemAt(Where);
    // `Traits<Image>` is used only by code that has an `Image`.
    if (!Reached.insert(&Item) || llvm::any_of(Item.Needs, [&](StringRef Word) {
          return Names.contains(Word);
        }))
      return;
    if (Item.Names.empty())
      Unclear.insert(Where.File);
    for (const StringRef Name : Item.Names)
      if (Names.insert(Name).second)
        Unsought.push_back(Name);
  }

  void findUsers(StringRef Name) {
    for (const FileId Id : Files)
      if (const SourceFile &File = Tree[Id]; File.mentions(Name))
        for (const RawToken &Token : File.tokens())
          if (Token == Name &&
              (!Token.InDirective || File.Directives.macroAt(Token.Offset)))
            reach({Id, Token.Offset});
  }

  bool precedesInclude(const TopLevelItem &Item) const {
    const auto &Includes = Tree[Item.Text.Begin.File].Directives.Includes;
    return !Includes.empty() && Item.Text.end().Offset <= Includes.back().Begin;
  }

  void findDefiners() {
    llvm::StringMap<std::vector<const TopLevelItem *>> ByName;
    for (const FileId File : Files)
      for (const TopLevelItem &Item : itemsOf(File))
        if (!Mains.contains(File) || precedesInclude(Item))
          for (const StringRef Name : Item.Names)
            ByName[Name].push_back(&Item);
    const auto Follow = [&](StringRef Word) {
      if (const auto Named = ByName.find(Word); Named != ByName.end())
        for (const TopLevelItem *Item : std::exchange(Named->second, {})) {
          Definers.insert(Item->Text.Begin.File);
          if (Item->IsMacro || Item->IsTypedef)
            Reached.insert(Item);
        }
    };
    for (size_t Next = 0; Next < Reached.size();) {
      const Span Text = Reached[Next++]->Text;
      for (const RawToken &Token : tokensIn(Tree, Text))
        Follow(Token.Text);
      for (const std::string &Condition : Tree.conditionsAt(Text.Begin))
        llvm::for_each(macrosIn(Condition), Follow);
    }
  }

  const SourceTree &Tree;
  ItemsByFile &Items;
  const std::set<FileId> Files, Mains;
  llvm::SetVector<const TopLevelItem *> Reached;
  llvm::StringSet<> Names;
  llvm::SmallVector<StringRef> Unsought;
};

/// What one unit has of a slice.
struct Share {
  const Unit *Compiled;
  UnitId Id;
  std::vector<FileId> Users, Definers;

  bool covers(const Share &Other) const {
    return Compiled->Lang == Other.Compiled->Lang &&
           Compiled->Flags == Other.Compiled->Flags &&
           Definers == Other.Definers &&
           std::ranges::includes(Users, Other.Users);
  }
};

} // namespace

std::vector<UnitId> DistinctUnits::among(const std::set<UnitId> &Candidates,
                                         const std::set<UnitId> &Parsed,
                                         const std::set<Site> &Places) {
  if (Candidates.empty())
    return {};
  std::set<FileId> Files, Mains;
  for (const UnitId Id : llvm::concat<const UnitId>(Candidates, Parsed)) {
    Files.insert(Units[Id].Includes.Files.begin(),
                 Units[Id].Includes.Files.end());
    if (Units.including(Units[Id].Main).size() == 1)
      Mains.insert(Units[Id].Main);
  }
  Slice Relevant(Tree, KnownItems, std::move(Files), std::move(Mains));
  Relevant.startFrom(Places);

  const auto ShareOf = [&](UnitId Id) {
    Share Own{&Units[Id], Id};
    std::ranges::set_intersection(Units[Id].Includes.Files, Relevant.Users,
                                  std::back_inserter(Own.Users));
    std::ranges::set_intersection(Units[Id].Includes.Files, Relevant.Definers,
                                  std::back_inserter(Own.Definers));
    return Own;
  };
  auto Seen = llvm::map_to_vector<0>(Parsed, ShareOf);
  auto Waiting = llvm::map_to_vector<0>(Candidates, ShareOf);
  llvm::stable_sort(Waiting, [](const Share &A, const Share &B) {
    return A.Users.size() > B.Users.size();
  });
  std::vector<UnitId> Distinct;
  for (const Share &Own : Waiting)
    if (llvm::none_of(Seen,
                      [&](const Share &Other) { return Other.covers(Own); }) ||
        llvm::any_of(
            Own.Users,
            [&](FileId File) { return Relevant.Unclear.contains(File); }) ||
        nestsAnyOf(Own.Compiled->Includes, Own.Users)) {
      Seen.push_back(Own);
      Distinct.push_back(Own.Id);
    }
  return Distinct;
}

} // namespace tex2obj
