// Words the findings about device memory and launches. Decides nothing.

#ifndef TEX2OBJ_VERIFY_RUNNER_EXPLAIN_H
#define TEX2OBJ_VERIFY_RUNNER_EXPLAIN_H

#include "tool/verify/common/Verdict.h"
#include "tool/verify/runner/Run.h"
#include "tool/verify/runner/Values.h"

/// Puts a difference in device memory or in launches into words.
namespace tex2obj::verifier {

/// \p IsPartial says that only some of the differing blocks were kept.
Finding explainValues(const Round &Runs, unsigned Process,
                      const RegionView &Original, const RegionView &Candidate,
                      Typing Values, const ValueDifferences &Found,
                      bool IsPartial);

/// The region has another size or shape, is missing on one side, or was
/// written on one side only.
Finding explainShape(const Round &Runs, unsigned Process,
                     const RegionView &Original, const RegionView &Candidate);

/// Launch \p Number is another kernel, or is missing on one side.
Finding explainSequence(const Round &Runs, LaunchId Launch,
                        const Trace &Original, const Trace &Candidate);

} // namespace tex2obj::verifier

#endif
