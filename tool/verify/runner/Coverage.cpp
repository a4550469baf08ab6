#include "tool/verify/runner/Coverage.h"

using namespace llvm;

namespace tex2obj::verifier {

/// What launch \p Number shows. A launch that the candidate lacks is left to
/// the comparison, which reports it.
static KernelCoverage::Status
statusOf(const Trace &Original, const Trace *Candidate, uint64_t Number) {
  unsigned References = Original.kernelOf(Number).References;
  if (Candidate && Number <= Candidate->Launches.size() &&
      Candidate->kernelOf(Number).References >= References)
    return KernelCoverage::NotRebuilt;
  auto Around =
      std::ranges::lower_bound(Original.Steps, Number, {}, &Step::Last);
  return Around == Original.Steps.end() || Around->Changed.empty()
             ? KernelCoverage::NoEffect
             : KernelCoverage::Covered;
}

std::vector<KernelCoverage> measureCoverage(const Round &Runs) {
  std::map<StringRef, KernelCoverage> Kernels;
  for (auto [Process, Original] : enumerate(Runs.Original.Processes)) {
    const Trace *Candidate = Process < Runs.Candidate.Processes.size()
                                 ? &Runs.Candidate.Processes[Process]
                                 : nullptr;
    // Those that both have are a library's, or were refused.
    for (const std::string &Name : Original.Readers)
      if (!Candidate || !Candidate->Readers.contains(Name))
        Kernels[Name].Name = Name;
    for (auto [Index, Each] : enumerate(Original.Launches)) {
      const Kernel &Code = Original.Kernels[Each.KernelIndex];
      if (!Each.Started || Code.References == 0)
        continue;
      KernelCoverage &Entry = Kernels[Code.Name];
      Entry.Name = Code.Name;
      Entry.State =
          std::max(Entry.State, statusOf(Original, Candidate, Index + 1));
      ++Entry.Launches;
    }
  }
  auto Entries = make_second_range(Kernels);
  return {Entries.begin(), Entries.end()};
}

static std::string whyNoneRan(const Run &Original) {
  std::string Advice = "\nchoose a --run command that reaches one";
  if (Original.Processes.empty())
    return "no migrated kernel ran: the program never used CUDA" + Advice;
  if (any_of(Original.Processes,
             [](const Trace &Process) { return !Process.Readers.empty(); }))
    return "no migrated kernel ran" + Advice +
           ", and an architecture and macros that keep its fetches";
  return "the original's code for this GPU reads no reference\nrun a program "
         "that does, built for an architecture and with macros that keep its "
         "fetches";
}

std::optional<Finding> findLackOfEvidence(const Round &Runs,
                                          ArrayRef<KernelCoverage> Kernels) {
  KernelCoverage::Status Best = KernelCoverage::NotRun;
  for (const KernelCoverage &Each : Kernels)
    Best = std::max(Best, Each.State);
  Finding Result{Outcome::Inconclusive, "coverage"};
  switch (Best) {
  case KernelCoverage::NotRun:
    Result.Message = whyNoneRan(Runs.Original);
    Result.Log = Runs.Original.log();
    return Result;
  case KernelCoverage::NotRebuilt:
    Result.Message = "the migrated program still reads its references\nthe "
                     "build must compile the sources in its own folder; clean "
                     "first if the tree holds old objects";
    return Result;
  case KernelCoverage::NoEffect:
    Result.Message = "the migrated kernels that ran changed no memory";
    return Result;
  case KernelCoverage::Covered:
    return std::nullopt;
  }
  llvm_unreachable("every status is handled");
}

} // namespace tex2obj::verifier
