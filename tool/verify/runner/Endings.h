// The last look at all memory: what each region held when it was freed or its
// process ended. It is the net under kernels that were not watched.
#ifndef TEX2OBJ_VERIFY_RUNNER_ENDINGS_H
#define TEX2OBJ_VERIFY_RUNNER_ENDINGS_H

#include "tool/verify/runner/Run.h"

namespace tex2obj::verifier {

/// Regions, by name.
struct EndingMismatches {
  /// The originals agree, and the candidate does not.
  std::vector<std::string> Differing;
  /// The originals do not agree.
  std::vector<std::string> Varying;
};

/// Passes over regions that a side lacks or has in another size.
EndingMismatches compareEndings(const Round &Runs, bool AcrossToolkits);

} // namespace tex2obj::verifier

#endif
