#include "tool/verify/runner/Endings.h"

using namespace llvm;

namespace tex2obj::verifier {

EndingMismatches compareEndings(const Round &Runs, bool AcrossToolkits) {
  EndingMismatches Result;
  for (auto [Original, Candidate, Again] :
       zip(Runs.Original.Processes, Runs.Candidate.Processes,
           Runs.Again.Processes))
    for (const auto &[Name, Last] : Original.Endings) {
      auto Other = Candidate.Endings.find(Name),
           Second = Again.Endings.find(Name);
      // Another version of Thrust uses its scratch space otherwise.
      if (Other == Candidate.Endings.end() ||
          Other->second.Bytes != Last.Bytes ||
          (AcrossToolkits && Name.starts_with(UnwatchedPrefix)))
        continue;
      if (Second == Again.Endings.end() ||
          !Second->second.Contents.matches(Last.Contents))
        Result.Varying.push_back(Name);
      else if (!Other->second.Contents.matches(Last.Contents))
        Result.Differing.push_back(Name);
    }
  return Result;
}

} // namespace tex2obj::verifier
