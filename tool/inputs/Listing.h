// Walks a project's folders, and sorts the files by what may be done with them.

#ifndef TEX2OBJ_INPUTS_LISTING_H
#define TEX2OBJ_INPUTS_LISTING_H

#include "tool/inputs/Project.h"

namespace tex2obj {

/// Fills in the lists of files of \p Out from its Paths
/// and Root.
llvm::Error listTree(llvm::ArrayRef<std::string> Excludes, Project &Out);

/// The files in \p Root's repository, or beside it if it is in none, nearest
/// first. A header that PATH lacks may be among them.
std::vector<std::string> listFilesAround(llvm::StringRef Root);

} // namespace tex2obj

#endif
