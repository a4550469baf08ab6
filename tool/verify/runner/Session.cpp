#include "tool/verify/runner/Session.h"
#include "tool/verify/runner/Comparison.h"
#include "tool/verify/runner/Coverage.h"
#include "tool/verify/runner/Endings.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

bool usesStreams(const Run &What) {
  return any_of(What.Processes, [](const Trace &Process) {
    return Process.Launches.size() > 1 &&
           any_of(Process.Launches,
                  [](const Launch &Each) { return Each.OnStream; });
  });
}

bool isAboutOutput(const Finding &Each) { return Each.Facts.get("where"); }

/// Such as "allocation 2 and 3 more".
std::string firstOf(ArrayRef<std::string> Names) {
  return Names.size() == 1
             ? Names.front()
             : formatv("{0} and {1} more", Names.front(), Names.size() - 1)
                   .str();
}

/// All that is found out about one build: the main comparison, and those that
/// its result calls for.
class Inquiry {
public:
  Inquiry(const Settings &How, const Executor &Execute, Side Build)
      : How(How), Execute(Execute), Build(Build),
        Rules{.Tolerance = How.Tolerance,
              .IsPort = How.IsPort,
              .AcrossToolkits = How.AcrossToolkits || Build == Side::Current},
        Main(How, Execute, Build, {.Every = How.Every}, Rules) {}

  Error run(const Inquiry *Earlier = nullptr) {
    if (Error Trouble =
            Main.run(Earlier ? &Earlier->Main : nullptr).moveInto(Findings))
      return Trouble;
    const Round *Runs = Main.lastRound();
    if (!Runs)
      return Error::success();
    HasExcused = Main.hasExcused();
    if (memoryOutcome() == Outcome::Equivalent)
      if (Error Trouble = checkEndings(*Runs))
        return Trouble;
    if (HasExcused && memoryOutcome() != Outcome::Different)
      excuseOutput();
    Coverage = measureCoverage(*Runs);
    if (outcomeOf(Findings) != Outcome::Different)
      if (std::optional<Finding> Lack = findLackOfEvidence(*Runs, Coverage))
        Findings.push_back(std::move(*Lack));
    if (Earlier || outcomeOf(Findings) != Outcome::Equivalent ||
        !usesStreams(Runs->Original))
      return Error::success();
    return compareOverlapping(Runs->Original);
  }

  const Round *lastRound() const { return Main.lastRound(); }

  std::vector<Finding> Findings;
  std::vector<KernelCoverage> Coverage;

private:
  Outcome memoryOutcome() const {
    Outcome Result = Outcome::Equivalent;
    for (const Finding &Each : Findings)
      if (!isAboutOutput(Each))
        Result = std::max(Result, Each.Effect);
    return Result;
  }

  /// A hash or a binary file shows the least rounding as a wholly other value.
  void excuseOutput() {
    for (Finding &Each : Findings)
      if (isAboutOutput(Each) && Each.Effect == Outcome::Different) {
        Each.Effect = Outcome::Inconclusive;
        Each.Message +=
            "\nthis may follow from the small differences in "
            "memory; drop such lines with --ignore, and remove such "
            "files in --run";
      }
  }

  /// Adds what \p Further finds against the build, as found under \p Condition.
  /// Returns whether there was anything.
  Expected<bool> adopt(Comparison Further, StringRef Condition,
                       StringRef Fact) {
    auto Found = Further.run();
    if (!Found)
      return Found.takeError();
    HasExcused |= Further.hasExcused();
    bool KnowsOutput = any_of(Findings, [](const Finding &Each) {
      return isAboutOutput(Each) && Each.Effect != Outcome::Equivalent;
    });
    erase_if(*Found, [&](const Finding &Each) {
      return Each.Effect == Outcome::Equivalent ||
             (KnowsOutput && isAboutOutput(Each));
    });
    for (Finding &Each : *Found) {
      Each.Message = (Condition + ", " + Each.Message).str();
      Each.Facts[Fact] = true;
    }
    Findings.insert(Findings.begin(), Found->begin(), Found->end());
    return !Found->empty();
  }

  /// Memory can end up different through a handle or padding that the host
  /// stored. Only a look at every launch tells that from a wrong result.
  Error checkEndings(const Round &Runs) {
    auto [Differing, Varying] = compareEndings(Runs, Rules.AcrossToolkits);
    if (!Varying.empty())
      Findings.push_back({Outcome::Equivalent, "nondeterministic-ending",
                          "the last contents of " + firstOf(Varying) +
                              " vary by themselves, and were not compared"});
    if (Differing.empty())
      return Error::success();
    Expected<bool> IsExplained = adopt(
        {How, Execute, Build, {.WatchAll = true, .Every = How.Every}, Rules},
        "counting the launches of every kernel", "everyKernel");
    if (!IsExplained || *IsExplained || HasExcused)
      return IsExplained.takeError();
    // A migration's host code stores only handles; a port's may store anything.
    // Variables also start out with addresses of code.
    bool IsDoubtful = How.IsPort && any_of(Differing, [](StringRef Name) {
                        return !Name.starts_with("variable ");
                      });
    Findings.push_back(
        {IsDoubtful ? Outcome::Inconclusive : Outcome::Equivalent, "ending",
         "the last contents of " + firstOf(Differing) +
             " differ, in bytes that no kernel wrote"});
    return Error::success();
  }

  /// Waiting after each launch hides a handle that changes while its launch is
  /// still queued. This runs both sides again without that waiting.
  Error compareOverlapping(const Run &Original) {
    MemoryRules Whole = Rules;
    Whole.WholeStepsOf.emplace();
    for (const Trace &Process : Original.Processes)
      for (const Step &Each : Process.Steps)
        for (const ChangedBlock &Block : Each.Changed)
          Whole.WholeStepsOf->insert(Process.Regions[Block.RegionIndex].Name);
    Error Trouble = adopt({How,
                           Execute,
                           Build,
                           {.Every = UINT64_MAX},
                           std::move(Whole),
                           Main.pairing()},
                          "when launches on streams overlap", "overlapping")
                        .takeError();
    if (HasExcused && memoryOutcome() != Outcome::Different)
      excuseOutput();
    return Trouble;
  }

  const Settings &How;
  const Executor &Execute;
  Side Build;
  MemoryRules Rules;
  Comparison Main;
  bool HasExcused = false;
};

} // namespace

Expected<Verdict> judge(const Settings &How, const Executor &Execute) {
  Inquiry Migrated(How, Execute, Side::Migrated);
  if (Error Trouble = Migrated.run())
    return Trouble;
  Verdict Result{.Findings = Migrated.Findings, .Coverage = Migrated.Coverage};
  const Round *Runs = Migrated.lastRound();
  if (!Runs)
    return Result;
  for (const Trace &Process : Runs->Original.Processes) {
    Result.Launches += Process.Launches.size();
    Result.Comparisons += Process.Steps.size();
  }
  if (How.ReferencesLeft)
    Result.Findings.push_back({Outcome::Equivalent, "references-left",
                               "the migration leaves " +
                                   counted(How.ReferencesLeft, "reference") +
                                   "; `tex2obj check` says why",
                               json::Object{{"count", How.ReferencesLeft}}});
  if (outcomeOf(Result.Findings) != Outcome::Equivalent)
    return Result;

  if (!How.WhyNoCurrent.empty()) {
    Result.Findings.push_back(
        {Outcome::Equivalent, "current-toolkit", How.WhyNoCurrent});
    return Result;
  }
  Inquiry Current(How, Execute, Side::Current);
  if (Error Trouble = Current.run(&Migrated))
    return Trouble;
  Result.CurrentToolkit = std::move(Current.Findings);
  return Result;
}

} // namespace tex2obj::verifier
