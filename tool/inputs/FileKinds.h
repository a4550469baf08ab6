// Tells a file's kind from its name alone.

#ifndef TEX2OBJ_INPUTS_FILEKINDS_H
#define TEX2OBJ_INPUTS_FILEKINDS_H

#include "tool/inputs/Project.h"

namespace tex2obj {

/// The folder in which a run keeps the originals while it writes.
constexpr llvm::StringLiteral JournalName = ".tex2obj-journal";

/// The language of a file that a compiler would take by its name. None for a
/// header, and for anything else.
std::optional<Language> languageOfSource(llvm::StringRef Path);

bool isSourceOrHeader(llvm::StringRef Path);

/// A Makefile, a CMake file or the like.
bool isBuildFile(llvm::StringRef Path);

std::optional<OtherSource::Category> otherSourceKind(llvm::StringRef Path);

/// Whether CMake builds into \p Folder from sources that lie elsewhere.
bool isCMakeBuildFolder(llvm::StringRef Folder);

/// Named as a source is, but left by nvcc or by a file manager.
bool isByproduct(llvm::StringRef Path);

} // namespace tex2obj

#endif
