#include "tool/verify/runner/Rounding.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace tex2obj::verifier {

void Rounding::beginRound(bool ProgramUsesAtomics) {
  Atomics |= ProgramUsesAtomics;
  InRound.reset();
}

double Rounding::limit(Element Type, const ValueDifferences &Own) const {
  // An iteration magnifies an error from launch to launch, but not at a bound.
  constexpr double GrowthInAStep = 100, HalfRounding = 1e-2;
  if (Type.Kind != Element::Float || !(isPossible() || Own.Count || InRound))
    return 0;
  return std::max({Atomics || Own.Count ? AtomicRounding : CompilerRounding,
                   Type.Bytes == 2 ? HalfRounding : 0,
                   InRound.value_or(0) * GrowthInAStep});
}

void Rounding::excuse(const std::string &Place, const ValueDifferences &Own,
                      const ValueDifferences &Other) {
  if (FirstPlace.empty())
    FirstPlace = Place;
  InRound = std::max(
      {InRound.value_or(0), Own.NeededTolerance, Other.NeededTolerance});
  Largest = std::max(Largest, *InRound);
  OriginalVaries |= Own.Count != 0;
}

bool Rounding::mayHaveCaused(const ValueDifferences &BeyondLimit) const {
  return InRound && !OriginalVaries &&
         BeyondLimit.Count * 10 <= BeyondLimit.Written;
}

std::optional<Finding> Rounding::finding() const {
  if (FirstPlace.empty())
    return std::nullopt;
  StringRef Cause = OriginalVaries   ? "the original differs from itself too"
                    : AcrossToolkits ? "the two toolkits may round differently"
                                     : "atomics may add in another order";
  Finding Result{Outcome::Inconclusive, "rounding",
                 formatv("values differ by the size of a rounding error, first "
                         "in {0}\n{1}; ",
                         FirstPlace, Cause),
                 json::Object{{"first", jsonText(FirstPlace)}}};
  double Tolerance = toleranceFor(Largest);
  if (Tolerance >= 1) {
    Result.Message += "the error grows until no tolerance covers it, so run a "
                      "shorter test";
    return Result;
  }
  Result.Message += "--tolerance " + rounded(Tolerance) + " would pass them";
  Result.Facts["tolerance"] = Tolerance;
  return Result;
}

double toleranceFor(double Needed) {
  return std::pow(10, std::ceil(std::log10(std::max(Needed * 4, 1e-15))));
}

} // namespace tex2obj::verifier
