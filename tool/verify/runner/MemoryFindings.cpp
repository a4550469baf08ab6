// The part of MemoryComparer that reports what its rounds have shown.
#include "tool/verify/runner/MemoryComparer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {

std::vector<Finding> MemoryComparer::findings() const {
  std::vector<Finding> Result;
  if (Now.Difference) {
    Finding &Found = Result.emplace_back(Now.Difference->second);
    if (!isConfirmed()) {
      Found.Effect = Outcome::Inconclusive;
      Found.Message += "\ntoo few runs showed this to rule out chance";
    }
  }
  if (std::optional<Finding> Rounded = Noise.finding())
    Result.push_back(std::move(*Rounded));
  if (Now.DeadEnd)
    Result.push_back(*Now.DeadEnd);
  if (!Now.Unsettled.empty())
    Result.push_back(
        {Outcome::Inconclusive, "unsettled",
         formatv("not all memory could be compared, from {1} on\nof what "
                 "differs in its bits, at most {0} MiB are kept, and a process "
                 "must end through exit; if the programs allocate differently, "
                 "give --every",
                 MaxKeptBytes >> 20, Now.Unsettled)});

  // In the order of Variation::Cause.
  constexpr std::pair<StringRef, const char *> Wordings[] = {
      {"nondeterministic",
       "the original differs from itself in {0}; the first is {1}\nlook for "
       "seeds, clocks and races; for floating-point atomics, give a "
       "--tolerance that covers them"},
      {"unstable", "only some runs showed a difference, in {0}; the first is "
                   "{1}\nlook for atomics, a race or a read of unset memory"},
      {"nondeterministic", "the order of launches varies by itself in {0}, so "
                           "nothing was compared from {1} on"}};
  for (auto [Why, Wording] : enumerate(Wordings)) {
    std::vector<const Variation *> Places;
    for (const Variation &Each : make_second_range(Varying))
      if (Each.Why == Why)
        Places.push_back(&Each);
    if (!Places.empty())
      Result.push_back(
          {Outcome::Inconclusive, Wording.first,
           formatv(Wording.second, counted(Places.size(), "place"),
                   Places.front()->Place + Places.front()->Size),
           json::Object{{"count", Places.size()},
                        {"first", jsonText(Places.front()->Place)}}});
  }

  if (Now.Tolerated)
    Result.push_back(
        {Outcome::Equivalent, "tolerated",
         formatv("{0} differed within the tolerance, by at most {1}",
                 counted(Now.Tolerated, "value"),
                 rounded(Now.LargestTolerated)),
         json::Object{{"count", Now.Tolerated},
                      {"largestError", Now.LargestTolerated}}});
  return Result;
}

} // namespace tex2obj::verifier
