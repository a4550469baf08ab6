// Parses the input as three traces, separated by form feeds, and compares them.
#include "tool/verify/runner/Coverage.h"
#include "tool/verify/runner/MemoryComparer.h"
#include "tool/verify/runner/Pairing.h"

using namespace llvm;
using namespace tex2obj::verifier;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Input(reinterpret_cast<const char *>(Data), Size), Rest = Input;
  consumeError(Plan::parse({Input, "plan"}).takeError());
  consumeError(Settings::parse({Input, "settings"}).takeError());

  Round Runs;
  for (Run *Each : {&Runs.Original, &Runs.Candidate, &Runs.Again}) {
    StringRef Text;
    std::tie(Text, Rest) = Rest.split('\f');
    if (errorToBool(parseTrace({Text, "trace"}, /*Values=*/Input)
                        .moveInto(Each->Processes.emplace_back())))
      return 0;
  }
  Pairing Pairs;
  Pairs.pairKernels(Runs.Original, Runs.Candidate, /*WatchAll=*/false);
  Pairs.pairRegions(Runs.Original, Runs.Candidate);
  Pairs.rename(Side::Migrated, Runs.Candidate);
  MemoryComparer Comparer({}, {});
  for (int Count = 0; Count < 2; ++Count)
    Comparer.compare(Runs);
  Verdict Result{Comparer.findings()};
  Result.Coverage = measureCoverage(Runs);
  Result.print(nulls(), {.Json = true});
  return 0;
}
