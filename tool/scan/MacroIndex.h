// The #define and #undef directives of a name, in every file and branch.

#ifndef TEX2OBJ_SCAN_MACROINDEX_H
#define TEX2OBJ_SCAN_MACROINDEX_H

#include "tool/scan/SourceTree.h"

namespace tex2obj {

/// One #define or #undef.
struct MacroChange {
  Site Where;
  bool Defines = false;
  bool TakesArguments = false;
  std::vector<llvm::StringRef> Parameters;
  llvm::ArrayRef<RawToken> Body;
};

/// Looks each name up once, in the files that have been read by then.
class MacroIndex {
public:
  explicit MacroIndex(const SourceTree &Tree) : Tree(Tree) {}

  /// By file, and in the order written.
  llvm::ArrayRef<MacroChange> changesOf(llvm::StringRef Name);

private:
  const SourceTree &Tree;
  llvm::StringMap<std::vector<MacroChange>> Known;
};

} // namespace tex2obj

#endif
