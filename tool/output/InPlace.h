// Edits a project's own files, all or nothing.

#ifndef TEX2OBJ_OUTPUT_INPLACE_H
#define TEX2OBJ_OUTPUT_INPLACE_H

#include "tool/model/FileChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tex2obj {

/// What to do about a file that git could not restore.
enum class UnsavedWork { Refuse, Overwrite };

/// Makes all of \p Changes, which lie under \p Root, or none of them.
///
/// Call it while a Workspace is open for writing, and with no other thread
/// running: it holds back SIGINT and its like until the tree is whole again.
llvm::Error writeInPlace(llvm::StringRef Root,
                         llvm::ArrayRef<FileChange> Changes,
                         UnsavedWork Policy);

} // namespace tex2obj

#endif
