#ifndef TEX2OBJ_VERIFY_RUNNER_MEMORYCOMPARER_H
#define TEX2OBJ_VERIFY_RUNNER_MEMORYCOMPARER_H

#include "tool/verify/common/Verdict.h"
#include "tool/verify/runner/Mismatch.h"
#include "tool/verify/runner/Run.h"
#include "tool/verify/runner/Values.h"

namespace tex2obj::verifier {

/// How many rounds must show a difference before it counts. Where something is
/// known to vary, two runs of the original may well agree by chance.
constexpr unsigned roundsToConfirm(bool SomethingVaries) {
  return SomethingVaries ? 4 : 2;
}

struct MemoryRules {
  double Tolerance = 0;
  /// A library's kernels have other names under another toolkit.
  bool CompareNames = true;
  /// If set, steps are not split into launches, and only these regions count.
  std::optional<std::set<std::string>> WholeStepsOf;
};

/// Compares launches and device memory, round after round. The first round has
/// only digests. Each later one runs under a plan that looks closer at what
/// did not match: first launch by launch, then at the values.
class MemoryComparer {
public:
  MemoryComparer(Plan Start, MemoryRules Rules)
      : Rules(std::move(Rules)), Next(std::move(Start)) {}

  /// \p Runs must have followed plan(), and met no fault.
  void compare(const Round &Runs);
  const Plan &plan() const { return Next; }
  bool wantsAnotherRound() const { return WantsMore; }
  bool somethingVaries() const { return !Varying.empty(); }
  std::vector<Finding> findings() const;

private:
  /// A launch and a region's name, or no name for the order of launches.
  using Site = std::pair<LaunchId, std::string>;
  /// A mismatch that is neither explained nor known to vary.
  struct Suspect {
    unsigned Rounds = 0;
    std::optional<Digest> OriginalChange;
  };
  struct Variation {
    enum Cause : unsigned {
      Original,
      /// The original gave the same each time that it was compared.
      Candidate,
      Order,
    };
    std::string Place;
    Cause Why;
    /// How much it varies, if its values were seen, in words that follow Place.
    std::string Size;
  };
  /// What one round has found so far.
  struct Scan {
    std::optional<std::pair<Site, Finding>> Difference;
    /// The first place that needs a closer look.
    std::string Unsettled;
    bool IsFull = false;
    uint64_t KeptBytes = 0, Splits = 0, Tolerated = 0;
    double LargestTolerated = 0;
  };

  bool isStopped() const { return Now.Difference || Now.IsFull; }
  void compareProcess(const Round &Runs, unsigned Process);
  void compareStep(const Round &Runs, unsigned Process, StepOf Original,
                   StepOf Candidate, StepOf Again);
  void compareRegion(const Round &Runs, const Site &At, const Mismatch &Found,
                     const RegionView &Original, const RegionView &Candidate,
                     const RegionView &Again);
  void split(const Round &Runs, LaunchId First, uint64_t Last);
  void askToKeep(const Site &At, const Region &Memory,
                 llvm::ArrayRef<uint32_t> Blocks);
  void leaveUnsettled(const Round &Runs, LaunchId First, uint64_t Last);
  void markVarying(const Round &Runs, const Site &At, uint64_t Last,
                   Variation::Cause Why = Variation::Original);
  void propose(const Site &At, Finding Difference);
  bool isConfirmed() const;

  MemoryRules Rules;
  Plan Next;
  unsigned RoundCount = 0;
  bool WantsMore = false;
  std::map<Site, Suspect> Suspects;
  std::map<Site, Variation> Varying;
  Scan Now;
};

} // namespace tex2obj::verifier

#endif
