#include "tool/verify/runner/Health.h"
#include "tool/verify/common/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstring>

using namespace llvm;

namespace tex2obj::verifier {

static std::string lastLaunch(const Run &What) {
  for (size_t Process = What.Processes.size(); Process-- > 0;)
    if (uint64_t Count = What.Processes[Process].Launches.size())
      return "in or after " + What.describe(Process, Count, Count);
  return "before any texture launch";
}

std::optional<Finding> findFailure(const Run &What, Side Build,
                                   const Settings &How) {
  bool IsOriginal = Build == Side::Original;
  auto Fail = [&](Outcome Effect, StringRef Kind, const std::string &Cause) {
    return Finding{Effect, Kind,
                   formatv("the {0} program {1}",
                           IsOriginal ? "original" : "migrated", Cause),
                   json::Object{{"side", folderOf(Build)}}, What.log()};
  };
  Outcome Blame = IsOriginal ? Outcome::Inconclusive : Outcome::Different;

  for (const Trace &Process : What.Processes) {
    if (!Process.Problem.empty())
      return Fail(Outcome::Failed, "tracer",
                  "could not be traced: " + Process.Problem);
    if (!Process.Fault.empty())
      return Fail(Blame, "device-fault",
                  formatv("stopped the GPU with {0} {1}", Process.Fault,
                          lastLaunch(What)));
  }
  if (What.Status == TimedOut)
    return Fail(Blame, "timeout",
                formatv("did not end within {0} (--timeout); it was {1}",
                        counted(How.TimeoutSeconds, "second"),
                        lastLaunch(What)));
  if (int Signal = What.Status - 128; Signal > 0 && Signal < 32)
    return Fail(Blame, "crash",
                formatv("crashed with signal {0} ({1}) {2}", Signal,
                        strsignal(Signal), lastLaunch(What)));
  // The shell's and the loader's statuses for what they cannot run.
  if ((What.Status == 126 || What.Status == 127) && What.Processes.empty())
    return Fail(IsOriginal ? Outcome::Failed : Blame, "not-started",
                StringRef(What.log()).contains("loading shared libraries")
                    ? "did not start; if it lacks a library of CUDA's, run "
                      "`tex2obj-get-legacy-cuda --libraries` and verify again"
                    : "did not start; check --run");
  return std::nullopt;
}

static std::optional<Finding> checkStatus(const Round &Runs) {
  int Original = Runs.Original.Status, Candidate = Runs.Candidate.Status;
  json::Object Facts{{"original", Original}, {"migrated", Candidate}};
  if (Original != Runs.Again.Status)
    return Finding{Outcome::Inconclusive, "nondeterministic",
                   formatv("the original's exit status varies: {0}, then {1}",
                           Original, Runs.Again.Status)};
  if (Original != Candidate)
    return Finding{
        Outcome::Different, "exit-status",
        formatv("the exit status differs: original {0}, migrated {1}", Original,
                Candidate),
        std::move(Facts), Runs.Candidate.log()};
  if (Original != 0)
    return Finding{
        Outcome::Inconclusive, "exit-status",
        formatv("both programs fail with status {0}, so they may have stopped "
                "short\n"
                "if that status is normal, end --run with `; test $? = {0}`",
                Original),
        std::move(Facts), Runs.Original.log()};
  return std::nullopt;
}

static uint64_t largest(const Run &What, uint64_t Trace::*Figure) {
  uint64_t Result = 0;
  for (const Trace &Process : What.Processes)
    Result = std::max(Result, Process.*Figure);
  return Result;
}

static std::optional<Finding> findFailedLaunch(const Run &Original) {
  for (auto [Process, Each] : enumerate(Original.Processes))
    for (auto [Index, Call] : enumerate(Each.Launches))
      if (!Call.Started)
        return Finding{
            Outcome::Inconclusive, "failed-launch",
            "the driver refused the original's " +
                Original.describe(Process, Index + 1, Index + 1),
            json::Object{{"process", Process + 1}, {"launch", Index + 1}}};
  return std::nullopt;
}

static std::optional<Finding> findBlindSpots(const Round &Runs) {
  std::set<std::string> Spots;
  for (const Trace &Process :
       concat<const Trace>(Runs.Original.Processes, Runs.Candidate.Processes))
    Spots.insert(Process.BlindSpots.begin(), Process.BlindSpots.end());
  if (Spots.empty())
    return std::nullopt;
  return Finding{
      Outcome::Inconclusive, "unobserved",
      "the program uses what cannot be observed, where a wrong value "
      "could hide:\n" +
          join(Spots, "\n"),
      json::Object{{"uses", json::Array(map_range(Spots, jsonText))}}};
}

std::vector<Finding> checkHealth(const Round &Runs) {
  std::vector<Finding> Findings;
  for (const std::optional<Finding> &Each :
       {checkStatus(Runs), findFailedLaunch(Runs.Original),
        findBlindSpots(Runs)})
    if (Each)
      Findings.push_back(*Each);

  // tex2obj.h keeps fewer than 512 for each reference.
  uint64_t ManyObjects = 0;
  for (const Trace &Process : Runs.Original.Processes)
    for (const Kernel &Each : Process.Kernels)
      ManyObjects += 512 * uint64_t{Each.References};
  uint64_t Before = largest(Runs.Original, &Trace::PeakObjects);
  uint64_t After = largest(Runs.Candidate, &Trace::PeakObjects);
  if (ManyObjects && After > Before + ManyObjects)
    Findings.push_back(
        {Outcome::Equivalent, "objects",
         formatv("texture objects pile up: {0} were alive at once, against {1} "
                 "in the original\ntex2obj.h keeps some for reuse; a number "
                 "that grows with the length of the run is a leak",
                 After, Before),
         json::Object{{"original", Before}, {"migrated", After}}});

  if (uint64_t Count = std::max(largest(Runs.Original, &Trace::Unobserved),
                                largest(Runs.Candidate, &Trace::Unobserved)))
    Findings.push_back({Outcome::Inconclusive, "graph",
                        countedLaunches(Count) +
                            " went into a CUDA graph or came during its "
                            "capture, and cannot be observed",
                        json::Object{{"count", Count}}});
  return Findings;
}

} // namespace tex2obj::verifier
