// Keeps a file's several names together.

#ifndef TEX2OBJ_OUTPUT_HARDLINKS_H
#define TEX2OBJ_OUTPUT_HARDLINKS_H

#include "tool/model/FileChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace tex2obj {

/// \p Changes with one entry for each file, however many names it has. Fails if
/// a file's names need different contents, or one lies outside \p Root: that
/// may be a backup made with `cp -al`.
llvm::Expected<std::vector<FileChange>>
mergeHardLinks(llvm::StringRef Root, llvm::ArrayRef<FileChange> Changes);

} // namespace tex2obj

#endif
