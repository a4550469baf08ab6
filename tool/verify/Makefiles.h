// Reads the makefiles that a shell command starts from, with those they
// include. It takes every line as it stands, whatever conditions surround it.
#ifndef TEX2OBJ_VERIFY_MAKEFILES_H
#define TEX2OBJ_VERIFY_MAKEFILES_H

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>
#include <vector>

namespace tex2obj::verifier {

/// `CUDA_DIR = /usr/local/cuda`
struct Assignment {
  /// Such as "Makefile:4".
  std::string Where;
  std::string Name, Value;
  /// What stands before `=`: nothing, `:`, `?` or `+`.
  std::string Operator;
};

class Makefiles {
public:
  /// \p Command started in \p Copy, a copy of the folder \p Root.
  Makefiles(llvm::StringRef Root, llvm::StringRef Copy,
            llvm::StringRef Command);

  /// \p First, one of Assignments, as later ones leave it. A value on make's
  /// command line overrides those too.
  Assignment lastOf(const Assignment &First) const;

  std::vector<Assignment> Assignments;
  /// The folders beside the root that they name.
  std::set<std::string> Outside;
  /// All their text, without comments.
  std::string Text;

private:
  std::string expand(llvm::StringRef Words) const;
  void noteIfOutside(llvm::StringRef Word, llvm::StringRef Start);
  void read(llvm::StringRef Name, llvm::StringRef Start);

  llvm::StringRef Root, Copy;
  std::set<std::string> Seen;
};

/// \p Path relative to \p Folder, with `..` where it lies outside.
std::string pathFrom(llvm::StringRef Folder, llvm::StringRef Path);

} // namespace tex2obj::verifier

#endif
