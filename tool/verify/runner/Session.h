// The order of rounds in one verification.

#ifndef TEX2OBJ_VERIFY_RUNNER_SESSION_H
#define TEX2OBJ_VERIFY_RUNNER_SESSION_H

#include "tool/verify/common/Verdict.h"
#include "tool/verify/runner/Run.h"

namespace tex2obj::verifier {

/// Runs the builds through \p Execute as often as it takes to reach a verdict.
/// It knows nothing of GPUs, so recorded runs serve as well as live ones.
llvm::Expected<Verdict> judge(const Settings &How, const Executor &Execute);

} // namespace tex2obj::verifier

#endif
