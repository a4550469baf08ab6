// Lists the folders and files that both halves of the verifier look through.

#ifndef TEX2OBJ_VERIFY_COMMON_FOLDERS_H
#define TEX2OBJ_VERIFY_COMMON_FOLDERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace tex2obj::verifier {

/// The folders under a toolkit's root that hold its shared libraries, in
/// NVIDIA's layout or conda's. Debian's are on the loader's path.
std::vector<std::string> libraryFolders(llvm::StringRef Toolkit);

/// Visits each regular file under \p Root, by its path relative to \p Root.
/// Links are not followed, and a missing \p Root has no files.
llvm::Error forEachFile(llvm::StringRef Root,
                        llvm::function_ref<llvm::Error(llvm::StringRef)> Visit);

} // namespace tex2obj::verifier

#endif
