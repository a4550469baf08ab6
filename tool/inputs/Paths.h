// Path arithmetic, and reading a file of bounded size.

#ifndef TEX2OBJ_INPUTS_PATHS_H
#define TEX2OBJ_INPUTS_PATHS_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include <string>
#include <vector>

namespace tex2obj {

std::string joinPath(llvm::StringRef Folder, llvm::StringRef Name);

/// \p Path as seen from \p WorkingDir, with links resolved as far as it exists.
std::string resolvePath(llvm::StringRef Path, llvm::StringRef WorkingDir = ".");

/// Whether \p Path is \p Folder or lies under it. Both must be resolved.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// What follows \p Folder in \p Path, which lies within it.
llvm::StringRef relativeTo(llvm::StringRef Path, llvm::StringRef Folder);

/// Reads a regular file, unless it is larger than \p MaxBytes.
llvm::Expected<std::string> readFileUpTo(llvm::StringRef Path,
                                         uint64_t MaxBytes);

struct FolderEntry {
  std::string Name;
  llvm::sys::fs::file_type Type;
};

/// Sorted by name. Links are not followed.
llvm::Expected<std::vector<FolderEntry>> listFolder(llvm::StringRef Folder);

} // namespace tex2obj

#endif
