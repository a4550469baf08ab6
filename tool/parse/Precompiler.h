// Builds precompiled headers for the length of a run.

#ifndef TEX2OBJ_PARSE_PRECOMPILER_H
#define TEX2OBJ_PARSE_PRECOMPILER_H

#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace tex2obj {

/// What one run of Clang starts from. The settings have no input yet.
struct ParseSetup {
  std::shared_ptr<clang::CompilerInvocation> Settings;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;

  /// With settings of its own, which a run may change.
  ParseSetup copy() const;
  void setInput(llvm::StringRef Path) const;
  /// Makes \p Contents appear at \p Path, for this setup and its later copies.
  void addFile(llvm::StringRef Path,
               std::unique_ptr<llvm::MemoryBuffer> Contents);
};

/// A setup that has read \p Header already, on top of all that \p Base has.
/// Nothing is written to disk.
llvm::Expected<ParseSetup> precompile(const ParseSetup &Base,
                                      const std::string &Header);

} // namespace tex2obj

#endif
