#include "tool/scan/PastedNames.h"
#include "tool/model/SupportFiles.h"
#include "llvm/ADT/BitVector.h"

namespace tex2obj {

using llvm::ArrayRef;
using llvm::StringRef;

/// Whether \p Name is two or more of \p Pieces, end to end.
static bool canSpell(StringRef Name, const llvm::DenseSet<StringRef> &Pieces) {
  llvm::BitVector Reached(Name.size() + 1);
  Reached.set(0);
  for (const unsigned Begin : Reached.set_bits())
    for (size_t End = Begin + 1; End <= Name.size(); ++End)
      if (End - Begin < Name.size() && Pieces.contains(Name.slice(Begin, End)))
        Reached.set(End);
  return Reached.back();
}

void PastedNames::findPastingMacros() {
  llvm::DenseMap<StringRef, std::vector<StringRef>> UsedBy;
  for (FileId Id = 0; Id < Tree.size(); ++Id) {
    const SourceFile &File = Tree[Id];
    if (isSupportFile(File.Path))
      continue;
    for (const MacroDefinition &Macro : File.Directives.Macros) {
      // Lexed alone, since most files never need all their tokens.
      const std::string Text =
          File.Text.substr(Macro.Begin, Macro.End - Macro.Begin);
      const std::vector<RawToken> Body = lexRaw(Text);
      std::vector<StringRef> &Words = Bodies[Macro.Name];
      for (const RawToken &Token :
           ArrayRef(Body).drop_front(std::min<size_t>(3, Body.size()))) {
        const StringRef Word = StringRef(File.Text).substr(
            Macro.Begin + Token.Offset, Token.Text.size());
        if (Word == "##")
          Pasting.insert(Macro.Name);
        if (Token.Kind != RawToken::Identifier &&
            Token.Kind != RawToken::Number)
          continue;
        Words.push_back(Word);
        UsedBy[Word].push_back(Macro.Name);
      }
    }
  }
  for (auto Pending = llvm::to_vector(Pasting.keys()); !Pending.empty();)
    for (const StringRef User : UsedBy.lookup(Pending.pop_back_val()))
      if (Pasting.insert(User).second)
        Pending.push_back(User);
}

void PastedNames::addPiece(StringRef Piece, Use &Into) const {
  for (llvm::SmallVector<StringRef> Pending{Piece}; !Pending.empty();) {
    const StringRef Word = Pending.pop_back_val();
    if (!Into.Pieces.insert(Word).second)
      continue;
    if (const auto Body = Bodies.find(Word); Body != Bodies.end())
      llvm::append_range(Pending, Body->second);
  }
}

void PastedNames::indexUsesIn(const SourceFile &File) {
  for (ArrayRef<RawToken> Rest = File.tokens(); !Rest.empty();) {
    const RawToken &Name = Rest.consume_front();
    if (Name.InDirective || !Pasting.contains(Name.Text))
      continue;
    ArrayRef<RawToken> After = Rest;
    if (!After.empty() && After.front() == "(")
      takeList(After);
    const ArrayRef<RawToken> Whole(&Name, After.begin());
    Use &Found =
        Uses[StringRef(File.Text).slice(Name.Offset, Whole.back().end())];
    Found.Sites.push_back({File.Id, Name.Offset});
    for (const RawToken &Token : Whole)
      addPiece(Token.Text, Found);
  }
}

void PastedNames::index() {
  findPastingMacros();
  llvm::DenseSet<uint64_t> Hashes;
  for (const StringRef Name : Pasting.keys())
    Hashes.insert(hashName(Name));
  for (FileId Id = 0; Id < Tree.size() && !Hashes.empty(); ++Id)
    if (llvm::any_of(Tree[Id].names(),
                     [&](uint64_t Hash) { return Hashes.contains(Hash); }))
      indexUsesIn(Tree[Id]);
  for (const auto &Each : Uses)
    for (const StringRef Piece : Each.second.Pieces)
      ByPiece[Piece].push_back(&Each.second);
}

ArrayRef<Site> PastedNames::usesThatMaySpell(StringRef Name) {
  if (Answers.empty())
    index();
  const auto [Entry, IsNew] = Answers.try_emplace(Name);
  if (!IsNew)
    return Entry->second;
  llvm::DenseSet<const Use *> Tried;
  for (size_t Length = 1; Length < Name.size(); ++Length)
    for (const Use *Each : ByPiece.lookup(Name.take_front(Length)))
      if (Tried.insert(Each).second && canSpell(Name, Each->Pieces))
        llvm::append_range(Entry->second, Each->Sites);
  llvm::sort(Entry->second);
  return Entry->second;
}

} // namespace tex2obj
