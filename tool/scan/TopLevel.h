// Divides a file into its macros and its declarations at namespace scope, from
// raw tokens and in all branches.

#ifndef TEX2OBJ_SCAN_TOPLEVEL_H
#define TEX2OBJ_SCAN_TOPLEVEL_H

#include "tool/scan/SourceTree.h"

namespace tex2obj {

struct TopLevelItem {
  Span Text;
  /// Other code can use it only through these. Empty if they cannot be told, as
  /// for an operator or for what a macro declares.
  llvm::SmallVector<llvm::StringRef, 1> Names;
  /// The templates in a specialization's arguments, or in an operator's
  /// parameters. Only code that has one of each can use it.
  llvm::SmallVector<llvm::StringRef, 0> Needs;
  bool IsMacro = false, IsTypedef = false;
};

/// The declarations come first, in order and with no gap between them. A macro
/// has an item for each template that it declares.
std::vector<TopLevelItem> findTopLevelItems(const SourceFile &File);

} // namespace tex2obj

#endif
