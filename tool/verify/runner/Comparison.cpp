#include "tool/verify/runner/Comparison.h"
#include "tool/verify/runner/Health.h"
#include "tool/verify/runner/OutputComparer.h"

using namespace llvm;

namespace tex2obj::verifier {

constexpr unsigned MaxRounds = 8;

Expected<std::vector<Finding>> Comparison::run(const Comparison *Earlier) {
  if (Earlier)
    Spare = Earlier->Made;
  for (unsigned Count = 1;; ++Count) {
    if (Error Trouble = runRound())
      return Trouble;
    if (Failure)
      return std::vector{*Failure};
    Memory.compare(Latest);
    bool MayRound =
        AcrossToolkits ||
        any_of(Latest.Original.Processes, std::mem_fn(&Trace::mayUseAtomics));
    auto Output = compareOutput(Originals, Candidates, How, MayRound);
    if (!Output)
      return Output.takeError();
    std::vector<Finding> Findings = Memory.findings();
    bool Varies = Memory.mayVary() || any_of(*Output, [](const Finding &Each) {
                    return Each.Kind == "nondeterministic-output";
                  });
    // With memory to blame, the rest needs no confirming.
    bool IsExplained = outcomeOf(Findings) == Outcome::Different;
    append_range(Findings, health());
    append_range(Findings, *Output);
    bool IsUnconfirmed = !IsExplained && Count < roundsToConfirm(Varies) &&
                         outcomeOf(Findings) == Outcome::Different;
    if (Count == MaxRounds || !(Memory.wantsAnotherRound() || IsUnconfirmed))
      return Findings;
  }
}

Error Comparison::runOnce(Side Which, Run &Result) {
  if (Failure)
    return Error::success();
  Plan Orders = Pairs.planFor(Which, Memory.plan());
  bool IsOriginal = Which == Side::Original;
  auto Earlier =
      std::ranges::find(Spare, Orders, &decltype(Spare)::value_type::first);
  std::string Folder;
  if (IsOriginal && Earlier != Spare.end()) {
    Folder = Earlier->second;
    Spare.erase(Earlier);
  } else if (Error Trouble = Execute(Which, Orders).moveInto(Folder)) {
    return Trouble;
  }
  if (Error Trouble = Run::load(Folder).moveInto(Result))
    return Trouble;
  (IsOriginal ? Originals : Candidates).push_back(Folder);
  if (IsOriginal)
    Made.emplace_back(std::move(Orders), Folder);
  Failure = findFailure(Result, Which, How);
  return Error::success();
}

/// The first two runs of a round. In the first round they also show what to
/// watch, and one that watched something else is repeated.
Error Comparison::runAndPair() {
  if (Error Trouble = runOnce(Side::Original, Latest.Original))
    return Trouble;
  if (!IsPaired)
    Pairs.guessKernels(Latest.Original);
  if (Error Trouble = runOnce(Build, Latest.Candidate))
    return Trouble;
  if (Failure || std::exchange(IsPaired, true))
    return Error::success();
  Pairing::Repeat Wrong = Pairs.pairKernels(Latest.Original, Latest.Candidate,
                                            Memory.plan().WatchAll);
  if (Wrong.Original)
    if (Error Trouble = runOnce(Side::Original, Latest.Original))
      return Trouble;
  if (Wrong.Candidate)
    if (Error Trouble = runOnce(Build, Latest.Candidate))
      return Trouble;
  Pairs.pairRegions(Latest.Original, Latest.Candidate);
  return Error::success();
}

Error Comparison::runRound() {
  Latest = {};
  if (Error Trouble = runAndPair())
    return Trouble;
  // A failure of the candidate is the migration's only if the original passes
  // once more.
  std::optional<Finding> OfCandidate;
  if (Failure && Failure->Effect == Outcome::Different)
    OfCandidate = std::exchange(Failure, std::nullopt);
  Error Trouble = runOnce(Side::Original, Latest.Again);
  if (!Failure)
    Failure = std::move(OfCandidate);
  Pairs.rename(Side::Original, Latest.Original);
  Pairs.rename(Build, Latest.Candidate);
  Pairs.rename(Side::Original, Latest.Again);
  return Trouble;
}

/// An exit status that differs in some rounds only is no proof either way.
std::vector<Finding> Comparison::health() {
  std::vector<Finding> Findings = checkHealth(Latest);
  Statuses.emplace(Latest.Original.Status, Latest.Candidate.Status,
                   Latest.Again.Status);
  if (Statuses.size() > 1) {
    erase_if(Findings,
             [](const Finding &Each) { return Each.Kind == "exit-status"; });
    Findings.push_back({Outcome::Inconclusive, "nondeterministic",
                        "the exit status varies from run to run"});
  }
  return Findings;
}

} // namespace tex2obj::verifier
