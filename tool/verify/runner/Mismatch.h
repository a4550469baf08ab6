// Compares the digests of one step, to choose the blocks worth keeping.

#ifndef TEX2OBJ_VERIFY_RUNNER_MISMATCH_H
#define TEX2OBJ_VERIFY_RUNNER_MISMATCH_H

#include "tool/verify/common/Trace.h"
#include <map>

namespace tex2obj::verifier {

struct StepOf {
  const Trace &Process;
  const Step &During;
};

/// Where digests fail to show that three runs did the same to a region.
struct Mismatch {
  /// Sorted.
  std::vector<uint32_t> Blocks;
  bool OriginalsAgree = true;
  /// False if only the candidate changed the region.
  bool OriginalWrote = false;
  /// The candidate seems to have written this result to another region.
  bool IsElsewhere = false;
  /// Of the original's changes in the whole region.
  Digest OriginalChange;
};

/// By region name. Two blocks agree if they end up the same or change in the
/// same way; the second lets them differ in bytes that the step left alone.
std::map<std::string, Mismatch> findMismatches(StepOf Original,
                                               StepOf Candidate, StepOf Again);

} // namespace tex2obj::verifier

#endif
