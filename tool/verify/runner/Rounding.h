// Tells differences that rounding can explain from those that it cannot. The
// order of atomic additions can be steady in one build and steadily otherwise
// in the next, so no number of runs would tell.
#ifndef TEX2OBJ_VERIFY_RUNNER_ROUNDING_H
#define TEX2OBJ_VERIFY_RUNNER_ROUNDING_H

#include "tool/verify/common/Verdict.h"
#include "tool/verify/runner/Values.h"

namespace tex2obj::verifier {

class Rounding {
public:
  explicit Rounding(bool AcrossToolkits) : AcrossToolkits(AcrossToolkits) {}

  /// Steps must then come in the order of their launches.
  void beginRound(bool ProgramUsesAtomics);

  /// Whether the builds have a known reason to round differently.
  bool isPossible() const { return Atomics || AcrossToolkits; }
  bool originalVaries() const { return OriginalVaries; }
  /// The largest difference, as a tolerance, that rounding explains in the next
  /// step. \p Own is how two runs of the original differ in it.
  double limit(Element Type, const ValueDifferences &Own) const;
  /// \p Own and \p Other must be within the limit.
  void excuse(const std::string &Place, const ValueDifferences &Own,
              const ValueDifferences &Other);
  /// Whether an earlier rounding may have tipped a few values far, as across a
  /// threshold, with no run of the original to show whether it can.
  bool mayHaveCaused(const ValueDifferences &BeyondLimit) const;

  /// None if nothing was excused in any round.
  std::optional<Finding> finding() const;

private:
  bool AcrossToolkits, Atomics = false;
  /// The largest that was excused in this round, if any was.
  std::optional<double> InRound;
  std::string FirstPlace;
  double Largest = 0;
  bool OriginalVaries = false;
};

/// A round `--tolerance` that covers \p Needed with room for other runs.
double toleranceFor(double Needed);

} // namespace tex2obj::verifier

#endif
