// The file system that Clang is given.

#ifndef TEX2OBJ_PARSE_PROJECTFILES_H
#define TEX2OBJ_PARSE_PROJECTFILES_H

#include "tool/scan/IncludeGraph.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace tex2obj {

/// Texts that stand in for files, or for files that do not exist yet, by path.
using Replacements = llvm::StringMap<std::string>;

/// The files as nvcc reads them: launch brackets closed up, and names in
/// #include found as on Windows. A file that \p Tree has read keeps those
/// bytes.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
projectFiles(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base,
             const SourceTree &Tree, const IncludeGraph &Graph,
             const Replacements &Replaced);

} // namespace tex2obj

#endif
