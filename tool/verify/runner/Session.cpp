#include "tool/verify/runner/Session.h"
#include "tool/verify/runner/Coverage.h"
#include "tool/verify/runner/Health.h"
#include "tool/verify/runner/MemoryComparer.h"
#include "tool/verify/runner/OutputComparer.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

constexpr unsigned MaxRounds = 8;

bool hasKind(ArrayRef<Finding> Findings, StringRef Kind) {
  return any_of(Findings,
                [&](const Finding &Each) { return Each.Kind == Kind; });
}

/// One build against the original, under one kind of plan.
class Comparison {
public:
  Comparison(const Settings &How, const Executor &Execute, Side Build,
             Plan Start, MemoryRules Rules)
      : How(How), Execute(Execute), Build(Build),
        Memory(std::move(Start), std::move(Rules)) {}

  /// The first round takes its originals from \p Earlier, if given, which must
  /// have run under the same plan.
  Expected<std::vector<Finding>> run(const Comparison *Earlier = nullptr) {
    for (unsigned Count = 1;; ++Count) {
      if (Error Trouble = runRound(Count == 1 ? Earlier : nullptr))
        return Trouble;
      if (Failure)
        return std::vector{*Failure};
      Memory.compare(Latest);
      auto Output = compareOutput(Originals, Candidates, How.Ignore);
      if (!Output)
        return Output.takeError();
      std::vector<Finding> Findings = Memory.findings();
      bool Varies = Memory.somethingVaries() ||
                    hasKind(*Output, "nondeterministic-output");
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

  /// Null if the last round did not run to its end.
  const Round *lastRound() const { return Failure ? nullptr : &Latest; }

private:
  Error runOnce(Side Which, const std::string *Recorded, Run &Result) {
    if (Failure)
      return Error::success();
    Expected<std::string> Folder =
        Recorded ? *Recorded : Execute(Which, Memory.plan());
    if (!Folder)
      return Folder.takeError();
    if (Error Trouble = Run::load(*Folder).moveInto(Result))
      return Trouble;
    (Which == Side::Original ? Originals : Candidates).push_back(*Folder);
    Failure = findFailure(Result, Which, How);
    return Error::success();
  }

  Error runRound(const Comparison *Earlier) {
    Latest = {};
    auto Recorded = [&](size_t Index) {
      return Earlier ? &Earlier->Originals[Index] : nullptr;
    };
    if (Error Trouble = runOnce(Side::Original, Recorded(0), Latest.Original))
      return Trouble;
    if (Error Trouble = runOnce(Build, nullptr, Latest.Candidate))
      return Trouble;
    // A failure of the candidate is the migration's only if the original
    // passes once more.
    std::optional<Finding> OfCandidate;
    if (Failure && Failure->Effect == Outcome::Different)
      OfCandidate = std::exchange(Failure, std::nullopt);
    Error Trouble = runOnce(Side::Original, Recorded(1), Latest.Again);
    if (!Failure)
      Failure = std::move(OfCandidate);
    return Trouble;
  }

  /// An exit status that differs in some rounds only is no proof either way.
  std::vector<Finding> health() {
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

  const Settings &How;
  const Executor &Execute;
  Side Build;
  MemoryComparer Memory;
  /// The folders of all runs so far.
  std::vector<std::string> Originals, Candidates;
  std::set<std::tuple<int, int, int>> Statuses;
  Round Latest;
  std::optional<Finding> Failure;
};

bool usesStreams(const Run &What) {
  return any_of(What.Processes, [](const Trace &Process) {
    return Process.Launches.size() > 1 &&
           any_of(Process.Launches,
                  [](const Launch &Each) { return Each.OnStream; });
  });
}

/// Waiting after each launch hides a handle that changes while its launch is
/// still queued. This runs both sides again without that waiting.
Error compareOverlapping(const Settings &How, const Executor &Execute,
                         Plan Start, const Run &Original, Verdict &Result) {
  MemoryRules Rules{.Tolerance = How.Tolerance};
  Rules.WholeStepsOf.emplace();
  for (const Trace &Process : Original.Processes)
    for (const Step &Each : Process.Steps)
      for (const ChangedBlock &Block : Each.Changed)
        Rules.WholeStepsOf->insert(Process.Regions[Block.RegionIndex].Name);
  Start.Every = UINT64_MAX;
  auto Findings = Comparison(How, Execute, Side::Migrated, std::move(Start),
                             std::move(Rules))
                      .run();
  if (!Findings)
    return Findings.takeError();
  for (Finding &Each : *Findings) {
    if (Each.Effect == Outcome::Equivalent)
      continue;
    Each.Message = "when launches on streams overlap, " + Each.Message;
    Each.Facts["overlapping"] = true;
    Result.Findings.push_back(std::move(Each));
  }
  return Error::success();
}

} // namespace

Expected<Verdict> judge(const Settings &How, const Executor &Execute) {
  Plan Start{.Kernels = How.Kernels,
             .WatchAll = How.ReachedFromLibraryKernels,
             .Every = How.Every};
  Verdict Result;
  Comparison Main(How, Execute, Side::Migrated, Start, {How.Tolerance});
  if (Error Trouble = Main.run().moveInto(Result.Findings))
    return Trouble;
  const Round *Runs = Main.lastRound();
  if (!Runs)
    return Result;

  for (const Trace &Process : Runs->Original.Processes) {
    Result.Launches += Process.Launches.size();
    Result.Comparisons += Process.Steps.size();
  }
  Result.Coverage = measureCoverage(*Runs, How.Kernels);
  if (outcomeOf(Result.Findings) == Outcome::Different)
    return Result;
  if (auto Lack = findLackOfEvidence(*Runs, Result.Coverage))
    Result.Findings.push_back(std::move(*Lack));
  if (How.ReferencesLeft)
    Result.Findings.push_back({Outcome::Equivalent, "references-left",
                               "the migration leaves " +
                                   counted(How.ReferencesLeft, "reference") +
                                   "; `tex2obj check` says why",
                               json::Object{{"count", How.ReferencesLeft}}});

  if (outcomeOf(Result.Findings) == Outcome::Equivalent &&
      usesStreams(Runs->Original))
    if (Error Trouble =
            compareOverlapping(How, Execute, Start, Runs->Original, Result))
      return Trouble;
  if (outcomeOf(Result.Findings) != Outcome::Equivalent)
    return Result;

  if (!How.WhyNoCurrent.empty())
    Result.Findings.push_back(
        {Outcome::Equivalent, "current-toolkit", How.WhyNoCurrent});
  else if (Error Trouble =
               Comparison(How, Execute, Side::Current, Start,
                          {.Tolerance = How.Tolerance, .CompareNames = false})
                   .run(&Main)
                   .moveInto(Result.CurrentToolkit))
    return Trouble;
  return Result;
}

} // namespace tex2obj::verifier
