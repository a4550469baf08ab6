// A finished run, loaded from its folder, and the three that make a round.

#ifndef TEX2OBJ_VERIFY_RUNNER_RUN_H
#define TEX2OBJ_VERIFY_RUNNER_RUN_H

#include "tool/verify/common/Plan.h"
#include "tool/verify/common/Settings.h"
#include "tool/verify/common/Trace.h"
#include <functional>

namespace tex2obj::verifier {

/// One run of one build. Its folder holds `status`, `stdout`, `stderr`, the
/// written files under `files`, and the tracer's files.
struct Run {
  std::string Folder;
  /// As Scratch::run returns it.
  int Status = 0;
  /// One for each process that used CUDA, in the order of their start.
  std::vector<Trace> Processes;
  /// What the traces' kept blocks point into.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Values;

  static llvm::Expected<Run> load(const std::string &Folder);

  /// The end of what it printed.
  std::string log() const;
  /// Such as "launch 3 (blur)", with the process where there are several.
  std::string describe(unsigned Process, uint64_t First, uint64_t Last) const;
};

/// The candidate runs between the originals, so that a seed taken from the time
/// either is the same in all three or sets the originals apart.
struct Round {
  Run Original, Candidate, Again;
};

/// Runs a build under a plan, and returns the run's folder.
using Executor = std::function<llvm::Expected<std::string>(Side, const Plan &)>;

} // namespace tex2obj::verifier

#endif
