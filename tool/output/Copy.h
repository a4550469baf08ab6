// Writes a migrated copy of a project. The original is only read.

#ifndef TEX2OBJ_OUTPUT_COPY_H
#define TEX2OBJ_OUTPUT_COPY_H

#include "tool/inputs/Project.h"
#include "tool/model/FileChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tex2obj {

/// Fails unless \p OutDir is missing or empty, and lies outside each PATH.
/// writeCopy checks this too; call it first to fail before a long run.
llvm::Error checkCopyTarget(const Project &Input, llvm::StringRef OutDir);

/// Copies each PATH, and the headers beside one that is a file, to \p OutDir,
/// and applies \p Changes to the copy. `.git` and CMake's build folders are
/// left out. Links within the tree lead to the copy's own files. A failure
/// leaves \p OutDir as it was.
llvm::Error writeCopy(const Project &Input, llvm::ArrayRef<FileChange> Changes,
                      llvm::StringRef OutDir);

/// The same for the whole folder \p Root.
llvm::Error writeCopy(llvm::StringRef Root, llvm::ArrayRef<FileChange> Changes,
                      llvm::StringRef OutDir);

} // namespace tex2obj

#endif
