// Checks on the files that a migration adds.

#ifndef TEX2OBJ_OUTPUT_NEWFILES_H
#define TEX2OBJ_OUTPUT_NEWFILES_H

#include "tool/model/FileChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace tex2obj {

/// Fails if anything, even a folder or a link that leads nowhere, has the name
/// of a file that \p Changes add.
llvm::Error checkRoomForNewFiles(llvm::ArrayRef<FileChange> Changes);

/// The paths of the added files that `git add` would pass over.
std::vector<std::string> ignoredNewFiles(llvm::ArrayRef<FileChange> Changes);

} // namespace tex2obj

#endif
