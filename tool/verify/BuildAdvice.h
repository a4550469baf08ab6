// Says what to change when a build fails. A log shows only the first obstacle,
// so the makefiles are read for those that would come next.
#ifndef TEX2OBJ_VERIFY_BUILDADVICE_H
#define TEX2OBJ_VERIFY_BUILDADVICE_H

#include "tool/inputs/Project.h"
#include <map>

namespace tex2obj::verifier {

struct FailedBuild {
  /// All that it printed.
  llvm::StringRef Log;
  /// `--build`; empty if tex2obj ran nvcc itself.
  llvm::StringRef Command;
  /// The folder that was copied, and the copy in which the command started.
  llvm::StringRef Root, Copy;
  const Toolkit &Cuda;
};

struct BuildAdvice {
  /// One for each thing to change; none if nothing is known to apply.
  std::vector<std::string> Lines;
  /// The values that they ask to give to make.
  std::map<std::string, std::string> MakeVariables;
  /// The folders in which they ask to run make first.
  std::vector<std::string> MadeFirst;

  /// Returns whether \p Later had anything new that a build can try.
  bool add(const BuildAdvice &Later);
};

BuildAdvice adviceFor(const FailedBuild &Build);

/// As much of \p Log as suits a mere note.
std::string firstErrors(llvm::StringRef Log);

} // namespace tex2obj::verifier

#endif
