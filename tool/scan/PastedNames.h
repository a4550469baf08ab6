// Finds the uses of macros that may paste a name together, where no token
// spells it:
//
//   #define NAME(x) x##F
//   NAME(scale)<<<1, 32>>>(out);

#ifndef TEX2OBJ_SCAN_PASTEDNAMES_H
#define TEX2OBJ_SCAN_PASTEDNAMES_H

#include "tool/scan/SourceTree.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace tex2obj {

class PastedNames {
public:
  explicit PastedNames(const SourceTree &Tree) : Tree(Tree) {}

  /// The uses, outside macro definitions, whose expansion pastes and has the
  /// pieces of \p Name.
  llvm::ArrayRef<Site> usesThatMaySpell(llvm::StringRef Name);

private:
  /// The uses of one macro with the same arguments.
  struct Use {
    std::vector<Site> Sites;
    /// The names and numbers in the arguments, and in the macros they reach.
    llvm::DenseSet<llvm::StringRef> Pieces;
  };
  void index();
  void findPastingMacros();
  void indexUsesIn(const SourceFile &File);
  void addPiece(llvm::StringRef Piece, Use &Into) const;

  const SourceTree &Tree;
  llvm::StringMap<std::vector<Site>> Answers;
  /// The names and numbers in all the definitions of each macro.
  llvm::StringMap<std::vector<llvm::StringRef>> Bodies;
  llvm::StringSet<> Pasting;
  /// By their text.
  llvm::StringMap<Use> Uses;
  llvm::DenseMap<llvm::StringRef, std::vector<const Use *>> ByPiece;
};

} // namespace tex2obj

#endif
