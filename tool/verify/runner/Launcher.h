// Starts the runs on this machine, each in a fresh copy of its build.

#ifndef TEX2OBJ_VERIFY_RUNNER_LAUNCHER_H
#define TEX2OBJ_VERIFY_RUNNER_LAUNCHER_H

#include "tool/verify/common/Process.h"
#include "tool/verify/runner/Run.h"

namespace tex2obj::verifier {

/// The Executor that runs a pack's programs with the tracer in them.
struct Launcher {
  const Settings &How;
  const Scratch &Work;
  std::string Pack;
  /// Where each run gets a fresh copy of its build. It is the same for all, so
  /// that programs which print their folder print the same.
  std::string Tree;
  /// Where the runs' folders go, named like `3-original`.
  std::string Records;
  std::string CuptiPath;
  std::vector<std::string> CurrentLibraries;
  /// Told of each run as it starts.
  std::function<void(llvm::StringRef)> Progress = [](llvm::StringRef) {};
  unsigned RunCount = 0;

  llvm::Expected<std::string> operator()(Side Build, Plan Orders);
};

} // namespace tex2obj::verifier

#endif
