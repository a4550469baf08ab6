// Judges how each run ended, before any result is compared.

#ifndef TEX2OBJ_VERIFY_RUNNER_HEALTH_H
#define TEX2OBJ_VERIFY_RUNNER_HEALTH_H

#include "tool/verify/common/Verdict.h"
#include "tool/verify/runner/Run.h"

namespace tex2obj::verifier {

/// Why \p What cannot be compared: a hang, a crash, a device fault, a command
/// that does not start, or the tracer's own failure. The blame is the
/// migration's unless \p Build is the original.
std::optional<Finding> findFailure(const Run &What, Side Build,
                                   const Settings &How);

/// What there is to say about runs that ended by themselves: their exit
/// statuses, objects that pile up, and what could not be observed.
std::vector<Finding> checkHealth(const Round &Runs);

} // namespace tex2obj::verifier

#endif
