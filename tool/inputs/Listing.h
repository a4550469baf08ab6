#ifndef TEX2OBJ_INPUTS_LISTING_H
#define TEX2OBJ_INPUTS_LISTING_H

#include "tool/inputs/Project.h"

namespace tex2obj {

/// Fills in the lists of files of \p Out from its Paths
/// and Root.
llvm::Error listTree(llvm::ArrayRef<std::string> Excludes, Project &Out);

} // namespace tex2obj

#endif
