// Narrows a difference in device memory down to its launch and values.

#ifndef TEX2OBJ_VERIFY_RUNNER_MEMORYCOMPARER_H
#define TEX2OBJ_VERIFY_RUNNER_MEMORYCOMPARER_H

#include "tool/verify/common/Verdict.h"
#include "tool/verify/runner/Mismatch.h"
#include "tool/verify/runner/Rounding.h"
#include "tool/verify/runner/Run.h"

namespace tex2obj::verifier {

/// How many rounds must show a difference before it counts. Where something is
/// known to vary, two runs of the original may well agree by chance.
constexpr unsigned roundsToConfirm(bool SomethingVaries) {
  return SomethingVaries ? 4 : 2;
}

/// The most memory whose values one run keeps.
constexpr uint64_t MaxKeptBytes = uint64_t{512} << 20;

struct MemoryRules {
  double Tolerance = 0;
  /// As in Settings.
  bool IsPort = false, AcrossToolkits = false;
  /// If set, steps are not split into launches, and only these regions count.
  std::optional<std::set<std::string>> WholeStepsOf;
};

/// Compares launches and device memory, round after round. The first round has
/// only digests. Each later one runs under a plan that looks closer at what
/// did not match: first launch by launch, then at the values.
class MemoryComparer {
public:
  MemoryComparer(Plan Start, MemoryRules Rules)
      : Rules(std::move(Rules)), Next(std::move(Start)),
        Noise(this->Rules.AcrossToolkits) {}

  /// \p Runs must have followed plan(), and met no fault.
  void compare(const Round &Runs);
  const Plan &plan() const { return Next; }
  bool wantsAnotherRound() const { return WantsMore; }
  /// Whether runs that agree may do so by chance.
  bool mayVary() const {
    return !Varying.empty() || UsesAtomics || Noise.originalVaries();
  }
  /// Whether the sides have differed in values that are not held against them.
  bool hasExcused() const { return HasExcused; }
  std::vector<Finding> findings() const;

private:
  /// A launch and a region's name, or no name for the order of launches.
  using Site = std::pair<LaunchId, std::string>;
  /// A mismatch that is neither explained nor known to vary.
  struct Suspect {
    unsigned Rounds = 0;
    std::optional<Digest> OriginalChange;
    /// OriginalChange was not the same in each round.
    bool Drifts = false;
    /// Its values were seen, and nothing excused them.
    bool WasProposed = false;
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
    /// Why nothing can be compared from some launch on, if so.
    std::optional<Finding> DeadEnd;
    /// The first place that needs a closer look.
    std::string Unsettled;
    bool IsFull = false;
    uint64_t KeptBytes = 0, Splits = 0, Tolerated = 0;
    double LargestTolerated = 0;
  };

  static std::string placeOf(const Round &Runs, const Site &At, uint64_t Last);
  bool isStopped() const { return Now.Difference || Now.DeadEnd || Now.IsFull; }
  void compareProcess(const Round &Runs, unsigned Process);
  void compareStep(const Round &Runs, unsigned Process, StepOf Original,
                   StepOf Candidate, StepOf Again);
  void compareRegion(const Round &Runs, const Site &At, const Mismatch &Found,
                     const RegionView &Original, const RegionView &Candidate,
                     const RegionView &Again);
  void judgeValues(const Round &Runs, const Site &At, const Mismatch &Found,
                   const RegionView &Original, const RegionView &Candidate,
                   const RegionView &Again, llvm::ArrayRef<uint32_t> Kept);
  void keepAhead(const Round &Runs);
  void stopAt(Finding Obstacle, const llvm::Twine &Why);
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
  Rounding Noise;
  unsigned RoundCount = 0;
  bool WantsMore = false, UsesAtomics = false, HasExcused = false;
  std::map<Site, Suspect> Suspects;
  std::map<Site, Variation> Varying;
  /// The launches after which all memory has matched in some round.
  std::set<LaunchId> Matched;
  Scan Now;
};

} // namespace tex2obj::verifier

#endif
