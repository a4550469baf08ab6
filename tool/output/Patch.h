// Makes a unified diff that both `git apply` and `patch` accept.

#ifndef TEX2OBJ_OUTPUT_PATCH_H
#define TEX2OBJ_OUTPUT_PATCH_H

#include "tool/model/FileChange.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tex2obj {

/// The folder that a patch should apply in: the current one, with links
/// resolved, if it holds every change, and otherwise \p Root. Neither
/// `git apply` nor `patch` accepts a name with "..", so tell the user when this
/// is not the current folder.
std::string patchBaseDir(llvm::ArrayRef<FileChange> Changes,
                         llvm::StringRef Root);

/// A unified diff that `git apply` and `patch -p1` accept in \p BaseDir, which
/// must hold every change. Empty if nothing changes.
llvm::Expected<std::string> makePatch(llvm::ArrayRef<FileChange> Changes,
                                      llvm::StringRef BaseDir);

} // namespace tex2obj

#endif
