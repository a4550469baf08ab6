// Compares kept blocks value by value, within a tolerance.

#ifndef TEX2OBJ_VERIFY_RUNNER_VALUES_H
#define TEX2OBJ_VERIFY_RUNNER_VALUES_H

#include "tool/verify/common/Trace.h"

namespace tex2obj::verifier {

/// One region during one step of one run.
struct RegionView {
  RegionView(const Trace &Process, const Step &During, llvm::StringRef Name);

  const KeptBlock *kept(uint32_t Block) const;

  const Trace &Process;
  const Step &During;
  /// Null if the run has no such region.
  const Region *Memory;
};

/// The type of a region's values, and whether that is only a guess.
struct Typing {
  Element Type;
  bool IsGuess;
};

/// From an array's format, else from a parameter that points into the region,
/// else from what \p Block, which must have been kept, looks like.
Typing typeOf(const RegionView &View, uint32_t Block);

/// How far floating-point values may differ by rounding alone, as a tolerance:
/// where the order of atomic additions changes, and under another compiler.
constexpr double AtomicRounding = 1e-3, CompilerRounding = 1e-4;

struct ValueDifferences {
  /// Beyond the tolerance, and within it.
  uint64_t Count = 0, Tolerated = 0;
  double LargestError = 0, LargestTolerated = 0;
  /// The least tolerance under which Count would be 0; infinite if none.
  double NeededTolerance = 0;
  /// How many values the step changed on the left.
  uint64_t Written = 0;
  /// The first that Count counts.
  uint64_t Offset = 0, Left = 0, Right = 0;
};

/// Compares what a step left in \p Blocks, which both views must have kept. It
/// passes over bytes that the step changed on neither side, such as padding or
/// a handle that the host stored, and over addresses of the same thing.
/// Floating-point values agree if |a - b| <= Tolerance * max(|a|, |b|, m),
/// where m is the 90th percentile of the distinct magnitudes that the step
/// wrote on the left.
ValueDifferences compareValues(const RegionView &Left, const RegionView &Right,
                               llvm::ArrayRef<uint32_t> Blocks, Element Type,
                               double Tolerance);

/// Whether the step wrote the same 32-bit words on both sides, but to other
/// places, as threads do that take their slots from an atomic counter.
bool isPermutation(const RegionView &Left, const RegionView &Right,
                   llvm::ArrayRef<uint32_t> Blocks);

} // namespace tex2obj::verifier

#endif
