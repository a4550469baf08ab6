// Whether the runs exercised migrated code, without which agreement shows
// nothing.

#ifndef TEX2OBJ_VERIFY_RUNNER_COVERAGE_H
#define TEX2OBJ_VERIFY_RUNNER_COVERAGE_H

#include "tool/verify/common/Verdict.h"
#include "tool/verify/runner/Run.h"

namespace tex2obj::verifier {

/// One entry for each kernel that read a reference in the original's run, and
/// for each other one whose references the migration took away.
std::vector<KernelCoverage> measureCoverage(const Round &Runs);

/// Why agreement between the runs would show nothing, if it would not.
std::optional<Finding>
findLackOfEvidence(const Round &Runs, llvm::ArrayRef<KernelCoverage> Kernels);

} // namespace tex2obj::verifier

#endif
