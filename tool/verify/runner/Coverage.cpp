#include "tool/verify/runner/Coverage.h"
#include "tool/verify/common/Names.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace tex2obj::verifier {

/// What launch \p Number shows. A launch that the candidate lacks is left to
/// the comparison, which reports it.
static KernelCoverage::Status
statusOf(const Trace &Original, const Trace *Candidate, uint64_t Number) {
  unsigned References = Original.kernelOf(Number).References;
  if (References == 0)
    return KernelCoverage::NoTextureInstruction;
  if (Candidate && Number <= Candidate->Launches.size() &&
      Candidate->kernelOf(Number).References >= References)
    return KernelCoverage::NotRebuilt;
  auto Around =
      std::ranges::lower_bound(Original.Steps, Number, {}, &Step::Last);
  return Around == Original.Steps.end() || Around->Changed.empty()
             ? KernelCoverage::NoEffect
             : KernelCoverage::Covered;
}

/// The longest name that fits, since `blur` fits `fast::blur` too.
static StringRef declaredName(StringRef Plain, ArrayRef<std::string> Migrated) {
  StringRef Best;
  for (StringRef Name : Migrated)
    if (Name.size() > Best.size() && isNamed(Plain, Name))
      Best = Name;
  return Best;
}

std::vector<KernelCoverage> measureCoverage(const Round &Runs,
                                            ArrayRef<std::string> Migrated) {
  std::map<StringRef, KernelCoverage> Kernels;
  for (const std::string &Name : Migrated)
    Kernels[Name].Name = Name;
  for (auto [Process, Original] : enumerate(Runs.Original.Processes)) {
    const Trace *Candidate = Process < Runs.Candidate.Processes.size()
                                 ? &Runs.Candidate.Processes[Process]
                                 : nullptr;
    auto Declared = map_to_vector(Original.Kernels, [&](const Kernel &Each) {
      return declaredName(Each.Name, Migrated);
    });
    for (auto [Index, Each] : enumerate(Original.Launches)) {
      KernelCoverage::Status State = statusOf(Original, Candidate, Index + 1);
      StringRef Name = Declared[Each.KernelIndex];
      if (!Each.Started || (Name.empty() && State < KernelCoverage::NoEffect))
        continue;
      if (Name.empty())
        Name = Original.Kernels[Each.KernelIndex].Name;
      KernelCoverage &Entry = Kernels[Name];
      Entry.Name = Name;
      Entry.State = std::max(Entry.State, State);
      ++Entry.Launches;
    }
  }
  auto Entries = make_second_range(Kernels);
  return {Entries.begin(), Entries.end()};
}

std::optional<Finding> findLackOfEvidence(const Round &Runs,
                                          ArrayRef<KernelCoverage> Kernels) {
  KernelCoverage::Status Best = KernelCoverage::NotRun;
  for (const KernelCoverage &Each : Kernels)
    Best = std::max(Best, Each.State);
  Finding Result{Outcome::Inconclusive, "coverage"};
  switch (Best) {
  case KernelCoverage::NotRun:
    Result.Message = Runs.Original.Processes.empty()
                         ? "no migrated kernel ran: the program never used CUDA"
                         : "no migrated kernel ran";
    Result.Message += "\nchoose a --run command that reaches one";
    Result.Log = Runs.Original.log();
    return Result;
  case KernelCoverage::NoTextureInstruction:
    Result.Message = "the migrated kernels that ran hold no texture "
                     "instruction on this GPU\nbuild for an architecture and "
                     "with macros that keep their fetches";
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
