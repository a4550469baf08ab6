#include "tool/edit/Merge.h"
#include "llvm/ADT/STLExtras.h"

namespace tex2obj {
namespace {

/// Insertions sort before the replacement that starts where they are.
auto keyOf(const Edit *Change) {
  return std::tie(Change->Where, Change->Order, Change->Text);
}

std::vector<const Edit *> inOrder(llvm::ArrayRef<Edit> Edits) {
  std::vector<const Edit *> Sorted;
  for (const Edit &Change : Edits)
    if (Change.Where.valid())
      Sorted.push_back(&Change);
  llvm::stable_sort(
      Sorted, [](const Edit *A, const Edit *B) { return keyOf(A) < keyOf(B); });
  return Sorted;
}

void findOverlaps(llvm::ArrayRef<Edit> Edits,
                  std::set<const Edit *> &Conflicts) {
  const Edit *Widest = nullptr;
  for (const Edit *Change : inOrder(Edits)) {
    if (Widest && Change->Where.Begin < Widest->Where.end() &&
        keyOf(Change) != keyOf(Widest))
      Conflicts.insert({Widest, Change});
    if (!Widest || Widest->Where.end() < Change->Where.end())
      Widest = Change;
  }
}

void findDisagreements(llvm::ArrayRef<Edit> Edits,
                       llvm::ArrayRef<UnitFacts> Parses,
                       std::set<const Edit *> &Conflicts) {
  struct Requests {
    std::vector<const Edit *> All;
    std::map<unsigned, std::set<TokenIndex>> Tokens;
  };
  std::map<Site, std::map<EditOrder, Requests>> ByOrigin;
  for (const Edit &Change : Edits)
    if (Change.Origin.SpellingLoc.valid()) {
      Requests &Same = ByOrigin[Change.Origin.SpellingLoc.Begin][Change.Order];
      Same.All.push_back(&Change);
      Same.Tokens[Change.Parse].insert(Change.Origin.Token);
    }
  for (const auto &[Where, Parts] : ByOrigin)
    for (const auto &[Order, Same] : Parts)
      if (!llvm::all_equal(llvm::map_range(Same.All, keyOf)))
        Conflicts.insert(Same.All.begin(), Same.All.end());
  for (const auto &[Parse, Facts] : llvm::enumerate(Parses)) {
    // A configuration of our own making that does not parse proves nothing.
    if (!Facts.Overrides.empty() && !Facts.Errors.empty())
      continue;
    for (const auto &[Where, Count] : Facts.Expansions)
      if (const auto Parts = ByOrigin.find(Where); Parts != ByOrigin.end())
        for (auto &[Order, Same] : Parts->second)
          if (Same.Tokens[Parse].size() != Count)
            Conflicts.insert(Same.All.begin(), Same.All.end());
  }
}

llvm::StringRef lineEndNear(llvm::StringRef Text, uint32_t Offset) {
  size_t Break = Text.find('\n', Offset);
  if (Break == llvm::StringRef::npos)
    Break = Text.rfind('\n');
  return Break != llvm::StringRef::npos &&
                 Text.take_front(Break).ends_with("\r")
             ? "\r\n"
             : "\n";
}

} // namespace

std::vector<const Edit *> findConflicts(llvm::ArrayRef<Edit> Edits,
                                        llvm::ArrayRef<UnitFacts> Parses,
                                        const SourceTree &Tree) {
  std::set<const Edit *> Conflicts;
  for (const Edit &Change : Edits)
    if (!Change.Where.valid() || !Tree[Change.Where.Begin.File].Editable)
      Conflicts.insert(&Change);
  findOverlaps(Edits, Conflicts);
  findDisagreements(Edits, Parses, Conflicts);
  return {Conflicts.begin(), Conflicts.end()};
}

uint32_t EditedFile::originOf(uint32_t Offset) const {
  const auto Next = llvm::partition_point(
      Ends, [&](const auto &End) { return End.first <= Offset; });
  const uint32_t Shifted =
      Next == Ends.begin()
          ? Offset
          : Offset - std::prev(Next)->first + std::prev(Next)->second;
  return Next == Ends.end() ? Shifted : std::min(Shifted, Next->second);
}

uint32_t EditedFile::movedTo(uint32_t Offset) const {
  const auto Next = llvm::partition_point(
      Ends, [&](const auto &End) { return End.second <= Offset; });
  return Next == Ends.begin()
             ? Offset
             : Offset - std::prev(Next)->second + std::prev(Next)->first;
}

EditedFiles applyEdits(llvm::ArrayRef<Edit> Edits, const SourceTree &Tree) {
  EditedFiles Files;
  const Edit *Previous = nullptr;
  for (const Edit *Change : inOrder(Edits)) {
    if (Previous && keyOf(Previous) == keyOf(Change))
      continue;
    Previous = Change;
    const Site Begin = Change->Where.Begin;
    const llvm::StringRef Old = Tree[Begin.File].Text;
    EditedFile &New = Files[Begin.File];
    New.Text +=
        Old.slice(New.Ends.empty() ? 0 : New.Ends.back().second, Begin.Offset);
    for (const char Character : Change->Text) {
      // Text that was moved brings its own line ends.
      if (Character == '\n' && !New.Text.ends_with('\r'))
        New.Text += lineEndNear(Old, Begin.Offset);
      else
        New.Text += Character;
    }
    New.Ends.emplace_back(New.Text.size(), Change->Where.end().Offset);
  }
  for (auto &[Id, New] : Files)
    New.Text += llvm::StringRef(Tree[Id].Text).substr(New.Ends.back().second);
  return Files;
}

} // namespace tex2obj
