// Tells which files the user has asked to leave alone.

#ifndef TEX2OBJ_INPUTS_EXCLUSIONS_H
#define TEX2OBJ_INPUTS_EXCLUSIONS_H

#include "llvm/Support/GlobPattern.h"
#include <vector>

namespace tex2obj {

/// The patterns of --exclude. Paths are absolute, with links resolved.
class Exclusions {
public:
  /// \p Globs must outlive the result.
  static llvm::Expected<Exclusions> create(llvm::ArrayRef<std::string> Globs,
                                           llvm::StringRef Root);

  /// Whether a pattern matches \p Path, or a folder between it and the root.
  bool covers(llvm::StringRef Path) const;

private:
  std::string Root;
  std::vector<llvm::GlobPattern> Patterns;
  /// Each pattern read as a path from the current folder, as a shell completes
  /// it.
  std::vector<std::string> TypedPaths;
};

} // namespace tex2obj

#endif
