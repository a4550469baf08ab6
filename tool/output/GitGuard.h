// Keeps a migration from overwriting work that is saved nowhere else.

#ifndef TEX2OBJ_OUTPUT_GITGUARD_H
#define TEX2OBJ_OUTPUT_GITGUARD_H

#include "tool/model/FileChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tex2obj {

/// Fails, naming the files from \p Root, unless git could restore every file
/// that \p Changes replace.
llvm::Error checkRestorable(llvm::StringRef Root,
                            llvm::ArrayRef<FileChange> Changes);

} // namespace tex2obj

#endif
