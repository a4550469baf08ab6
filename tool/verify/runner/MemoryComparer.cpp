#include "tool/verify/runner/MemoryComparer.h"
#include "tool/verify/runner/Explain.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {

/// The most memory whose values one run keeps.
constexpr uint64_t MaxKeptBytes = uint64_t{512} << 20;

static uint64_t commonLaunches(const Trace &A, const Trace &B,
                               bool CompareNames) {
  uint64_t Count = 0;
  while (Count < A.Launches.size() && Count < B.Launches.size() &&
         A.Launches[Count].Started == B.Launches[Count].Started &&
         (!CompareNames ||
          A.kernelOf(Count + 1).Name == B.kernelOf(Count + 1).Name))
    ++Count;
  return Count;
}

static bool haveSameShape(const Region *A, const Region *B) {
  if (!A || !B)
    return A == B;
  return A->Bytes == B->Bytes && A->blockBytes() == B->blockBytes();
}

void MemoryComparer::compare(const Round &Runs) {
  ++RoundCount;
  Plan Followed = Next;
  Next.Keep.clear();
  Now = {};
  size_t Processes =
      std::max({Runs.Original.Processes.size(), Runs.Candidate.Processes.size(),
                Runs.Again.Processes.size()});
  for (unsigned Process = 0; Process < Processes && !isStopped(); ++Process)
    compareProcess(Runs, Process);
  WantsMore = (Now.Difference && !isConfirmed()) ||
              (!Now.Unsettled.empty() && Next != Followed);
}

void MemoryComparer::compareProcess(const Round &Runs, unsigned Process) {
  const Trace Absent;
  auto Of = [&](const Run &Each) -> const Trace & {
    return Process < Each.Processes.size() ? Each.Processes[Process] : Absent;
  };
  const Trace &Original = Of(Runs.Original), &Candidate = Of(Runs.Candidate),
              &Again = Of(Runs.Again);

  uint64_t Stable = commonLaunches(Original, Again, /*CompareNames=*/true);
  if (Stable < std::max(Original.Launches.size(), Again.Launches.size()))
    markVarying(Runs, {{Process, Stable + 1}, ""}, Stable + 1,
                Variation::Order);
  // Launches cannot be matched beyond where their order has ever varied.
  uint64_t Limit = UINT64_MAX;
  for (const auto &[Launch, Name] : make_first_range(Varying))
    if (Launch.Process == Process && Name.empty())
      Limit = std::min(Limit, Launch.Number - 1);
  uint64_t Common =
      std::min(Limit, commonLaunches(Original, Candidate, Rules.CompareNames));

  for (uint64_t First = 1, Last = 0; First <= Common && !isStopped();
       First = Last + 1) {
    const Step *A = Original.stepFrom(First), *B = Candidate.stepFrom(First),
               *C = Again.stepFrom(First);
    auto Following =
        std::ranges::upper_bound(Original.Steps, First, {}, &Step::First);
    Last = A                                   ? A->Last
           : Following != Original.Steps.end() ? Following->First - 1
                                               : Common;
    Last = std::min(Last, Common);
    if (A && B && C && all_equal({A->Last, B->Last, C->Last, Last}))
      compareStep(Runs, Process, {Original, *A}, {Candidate, *B}, {Again, *C});
    else if (Rules.WholeStepsOf)
      leaveUnsettled(Runs, {Process, First}, Last);
    else
      split(Runs, {Process, First}, Last);
  }
  if (isStopped())
    return;

  Site Divergence{{Process, Common + 1}, ""};
  std::vector<Site> Vanished;
  for (const Site &At : make_first_range(Suspects))
    if (At.first.Process == Process && At.second.empty() && At != Divergence)
      Vanished.push_back(At);
  for (const Site &At : Vanished)
    markVarying(Runs, At, At.first.Number, Variation::Order);
  if (Common == Limit || !Vanished.empty())
    return;
  if (Common < std::max(Original.Launches.size(), Candidate.Launches.size())) {
    ++Suspects[Divergence].Rounds;
    propose(Divergence,
            explainSequence(Runs, Divergence.first, Original, Candidate));
  } else if (Suspects.contains(Divergence)) {
    markVarying(Runs, Divergence, Common + 1, Variation::Order);
  }
}

void MemoryComparer::compareStep(const Round &Runs, unsigned Process,
                                 StepOf Original, StepOf Candidate,
                                 StepOf Again) {
  LaunchId First{Process, Original.During.First};
  uint64_t Last = Original.During.Last;
  auto Mismatches = findMismatches(Original, Candidate, Again);

  // What matches now, and did not before, is not the same in every run.
  for (auto Each = Suspects.lower_bound({First, ""});
       Each != Suspects.end() && Each->first.first == First;) {
    auto [At, Earlier] = *Each++;
    if (!At.second.empty() && !Mismatches.contains(At.second))
      markVarying(Runs, At, Last,
                  Earlier.OriginalChange ? Variation::Candidate
                                         : Variation::Original);
  }

  for (const auto &[Name, Found] : Mismatches) {
    Site At{First, Name};
    if (Varying.contains(At) ||
        (Rules.WholeStepsOf && !Rules.WholeStepsOf->contains(Name)))
      continue;
    // Once the verdict cannot be "equivalent", it is not worth a look at the
    // values to excuse the originals.
    if (!Found.OriginalsAgree && somethingVaries())
      markVarying(Runs, At, Last);
    else if (First.Number != Last && !Rules.WholeStepsOf)
      return split(Runs, First, Last);
    else
      compareRegion(Runs, At, Found, {Original.Process, Original.During, Name},
                    {Candidate.Process, Candidate.During, Name},
                    {Again.Process, Again.During, Name});
  }
}

void MemoryComparer::compareRegion(const Round &Runs, const Site &At,
                                   const Mismatch &Found,
                                   const RegionView &Original,
                                   const RegionView &Candidate,
                                   const RegionView &Again) {
  uint64_t Last = Original.During.Last;
  Suspect &History = Suspects[At];
  ++History.Rounds;
  if (!haveSameShape(Original.Memory, Again.Memory))
    return markVarying(Runs, At, Last);
  if (Found.OriginalsAgree) {
    if (History.OriginalChange && Rules.Tolerance == 0 &&
        !History.OriginalChange->matches(Found.OriginalChange))
      return markVarying(Runs, At, Last);
    History.OriginalChange = Found.OriginalChange;
  }
  if (!Original.Memory || !haveSameShape(Original.Memory, Candidate.Memory))
    return propose(At,
                   explainShape(Runs, At.first.Process, Original, Candidate));

  askToKeep(At, *Original.Memory, Found.Blocks);
  std::vector<uint32_t> Kept;
  copy_if(Found.Blocks, std::back_inserter(Kept), [&](uint32_t Block) {
    return Original.kept(Block) && Candidate.kept(Block) && Again.kept(Block);
  });
  if (Kept.empty())
    return leaveUnsettled(Runs, At.first, Last);
  bool IsPartial = Kept.size() < Found.Blocks.size();

  Typing Values = typeOf(Original, Kept.front());
  ValueDifferences Own =
      compareValues(Original, Again, Kept, Values.Type, Rules.Tolerance);
  if (Own.Count) {
    markVarying(Runs, At, Last);
    Varying.at(At).Size =
        formatv(", in {0} by up to {1}",
                counted(Own.Count, Values.Type.name() + " value"),
                rounded(Own.LargestError));
    return;
  }
  ValueDifferences Other =
      compareValues(Original, Candidate, Kept, Values.Type, Rules.Tolerance);
  if (Other.Count && (!IsPartial || Found.OriginalsAgree))
    return propose(At, explainValues(Runs, At.first.Process, Original,
                                     Candidate, Values, Other, IsPartial));
  if (IsPartial)
    return leaveUnsettled(Runs, At.first, Last);
  Suspects.erase(At);
  Now.Tolerated += Other.Tolerated;
  Now.LargestTolerated = std::max(Now.LargestTolerated, Other.LargestTolerated);
}

/// After a fault every step differs, so few are split at first.
void MemoryComparer::split(const Round &Runs, LaunchId First, uint64_t Last) {
  leaveUnsettled(Runs, First, Last);
  Next.Singly.try_emplace(First, Last);
  Now.IsFull |= ++Now.Splits >> (2 * RoundCount) != 0;
}

void MemoryComparer::askToKeep(const Site &At, const Region &Memory,
                               ArrayRef<uint32_t> Blocks) {
  // Each block also costs records and a round trip to the device.
  constexpr uint64_t LeastCost = 16 << 10;
  for (uint32_t Block : Blocks) {
    Now.KeptBytes += std::max(Memory.block(Block).Bytes, LeastCost);
    Now.IsFull |= Now.KeptBytes > MaxKeptBytes;
    if (Now.IsFull)
      return;
    Next.Keep[At.first].insert({At.second, Block});
  }
}

void MemoryComparer::leaveUnsettled(const Round &Runs, LaunchId First,
                                    uint64_t Last) {
  if (Now.Unsettled.empty() && !Now.Difference)
    Now.Unsettled = Runs.Original.describe(First.Process, First.Number, Last);
}

void MemoryComparer::markVarying(const Round &Runs, const Site &At,
                                 uint64_t Last, Variation::Cause Why) {
  std::string Place =
      Runs.Original.describe(At.first.Process, At.first.Number, Last);
  Varying.try_emplace(
      At, At.second.empty() ? Place : At.second + " after " + Place, Why);
  Suspects.erase(At);
}

void MemoryComparer::propose(const Site &At, Finding Difference) {
  if (!Now.Difference)
    Now.Difference = {At, std::move(Difference)};
}

bool MemoryComparer::isConfirmed() const {
  return Suspects.at(Now.Difference->first).Rounds >=
         roundsToConfirm(somethingVaries());
}

std::vector<Finding> MemoryComparer::findings() const {
  std::vector<Finding> Result;
  if (Now.Difference) {
    Finding &Found = Result.emplace_back(Now.Difference->second);
    if (!isConfirmed()) {
      Found.Effect = Outcome::Inconclusive;
      Found.Message += "\ntoo few runs showed this to rule out chance";
    }
  }
  if (!Now.Unsettled.empty())
    Result.push_back(
        {Outcome::Inconclusive, "unsettled",
         formatv("not all memory could be compared, from {1} on\nof what "
                 "differs in its bits, at most {0} MiB are kept, and a process "
                 "must end through exit",
                 MaxKeptBytes >> 20, Now.Unsettled)});

  // In the order of Variation::Cause.
  constexpr std::pair<StringRef, const char *> Wordings[] = {
      {"nondeterministic",
       "the original differs from itself in {0}; the first is {1}\nlook for "
       "seeds, clocks and races; for floating-point atomics, give a "
       "--tolerance that covers them"},
      {"unstable", "only some runs showed a difference, in {0}; the first is "
                   "{1}\nlook for a race or for a read of unset memory"},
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
