#include "tool/verify/runner/MemoryComparer.h"
#include "tool/verify/runner/Explain.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tex2obj::verifier {

/// What a block costs at least: records, and a round trip to the device.
constexpr uint64_t LeastBlockCost = 16 << 10;

constexpr StringRef LaunchForLaunch = "a port may launch otherwise, but memory "
                                      "can be compared only launch for launch";

static uint64_t commonLaunches(const Trace &A, const Trace &B) {
  uint64_t Count = 0;
  while (Count < A.Launches.size() && Count < B.Launches.size() &&
         A.Launches[Count].Started == B.Launches[Count].Started &&
         A.kernelOf(Count + 1).Role == B.kernelOf(Count + 1).Role)
    ++Count;
  return Count;
}

static bool haveSameShape(const Region *A, const Region *B) {
  if (!A || !B)
    return A == B;
  return A->Bytes == B->Bytes && A->blockBytes() == B->blockBytes();
}

static bool endsAlikeByOtherLaunches(const RegionView &Original,
                                     const RegionView &Candidate) {
  const Trace &A = Original.Process, &B = Candidate.Process;
  auto Left = A.Endings.find(Original.Memory->Name),
       Right = B.Endings.find(Original.Memory->Name);
  return A.Sequence.size() != B.Sequence.size() && Left != A.Endings.end() &&
         Right != B.Endings.end() &&
         Left->second.Contents.matches(Right->second.Contents);
}

void MemoryComparer::compare(const Round &Runs) {
  ++RoundCount;
  Plan Followed = Next;
  Next.Keep.clear();
  Now = {};
  UsesAtomics |=
      any_of(Runs.Original.Processes, std::mem_fn(&Trace::mayUseAtomics));
  Noise.beginRound(UsesAtomics);
  size_t Processes =
      std::max({Runs.Original.Processes.size(), Runs.Candidate.Processes.size(),
                Runs.Again.Processes.size()});
  for (unsigned Process = 0; Process < Processes && !isStopped(); ++Process)
    compareProcess(Runs, Process);
  if (UsesAtomics && !Next.Keep.empty())
    keepAhead(Runs);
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

  uint64_t Stable = commonLaunches(Original, Again);
  if (Stable < std::max(Original.Launches.size(), Again.Launches.size()))
    markVarying(Runs, {{Process, Stable + 1}, ""}, Stable + 1,
                Variation::Order);
  // Launches cannot be matched beyond where their order has ever varied.
  uint64_t Limit = UINT64_MAX;
  for (const auto &[Launch, Name] : make_first_range(Varying))
    if (Launch.Process == Process && Name.empty())
      Limit = std::min(Limit, Launch.Number - 1);
  uint64_t Common = std::min(Limit, commonLaunches(Original, Candidate));

  // A port that fuses or splits launches may do other work in each of them.
  if (Rules.IsPort && Limit == UINT64_MAX &&
      Original.Launches.size() != Candidate.Launches.size())
    return stopAt(
        explainSequence(Runs, {Process, Common + 1}, Original, Candidate),
        LaunchForLaunch);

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
    Finding Found =
        explainSequence(Runs, Divergence.first, Original, Candidate);
    if (Rules.IsPort)
      return stopAt(std::move(Found), LaunchForLaunch);
    // A loop that runs until its error is small may then take another turn.
    if (Noise.finding() || Now.Tolerated)
      return stopAt(std::move(Found), "this may follow from the rounding");
    ++Suspects[Divergence].Rounds;
    propose(Divergence, std::move(Found));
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

  if (Mismatches.empty() && First.Number == Last)
    Matched.insert(First);

  // What matches now, and did not before, is not the same in every run.
  for (auto Each = Suspects.lower_bound({First, ""});
       Each != Suspects.end() && Each->first.first == First;) {
    auto [At, Earlier] = *Each++;
    if (At.second.empty() || Mismatches.contains(At.second))
      continue;
    // Atomics give the same bits now and then, and the tolerance expects them.
    HasExcused |= UsesAtomics;
    if (UsesAtomics && Rules.Tolerance > 0 && !Earlier.WasProposed)
      Suspects.erase(At);
    else
      markVarying(Runs, At, Last,
                  Earlier.OriginalChange ? Variation::Candidate
                                         : Variation::Original);
  }

  for (const auto &[Name, Found] : Mismatches) {
    Site At{First, Name};
    if (Varying.contains(At) ||
        (Rules.WholeStepsOf && !Rules.WholeStepsOf->contains(Name)))
      continue;
    // Such as a port's own scratch space.
    if (!Found.OriginalWrote &&
        !Original.Process.findRegion(Name, Original.During))
      continue;
    // Once the verdict cannot be "equivalent", it is not worth a look at the
    // values to excuse the originals. Rounding must not hide a fault, though.
    if (!Found.OriginalsAgree && !Varying.empty() && !UsesAtomics)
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
    History.Drifts |= History.OriginalChange &&
                      !History.OriginalChange->matches(Found.OriginalChange);
    History.OriginalChange = Found.OriginalChange;
  }
  if (!Original.Memory || !haveSameShape(Original.Memory, Candidate.Memory))
    return stopAt(explainShape(Runs, At.first.Process, Original, Candidate),
                  "memory of another size or layout cannot be compared");
  if (Rules.IsPort && Found.IsElsewhere && Found.OriginalsAgree)
    return stopAt(explainShape(Runs, At.first.Process, Original, Candidate),
                  "the migrated program writes to other memory: it allocates "
                  "in another order, or mixes up its buffers");

  askToKeep(At, *Original.Memory, Found.Blocks);
  std::vector<uint32_t> Kept;
  copy_if(Found.Blocks, std::back_inserter(Kept), [&](uint32_t Block) {
    return Original.kept(Block) && Candidate.kept(Block) && Again.kept(Block);
  });
  if (Kept.empty())
    return leaveUnsettled(Runs, At.first, Last);
  judgeValues(Runs, At, Found, Original, Candidate, Again, Kept);
}

void MemoryComparer::judgeValues(const Round &Runs, const Site &At,
                                 const Mismatch &Found,
                                 const RegionView &Original,
                                 const RegionView &Candidate,
                                 const RegionView &Again,
                                 ArrayRef<uint32_t> Kept) {
  uint64_t Last = Original.During.Last;
  bool IsPartial = Kept.size() < Found.Blocks.size();
  Typing Values = typeOf(Original, Kept.front());
  auto Compare = [&](const RegionView &With, double Tolerance) {
    return compareValues(Original, With, Kept, Values.Type, Tolerance);
  };
  ValueDifferences Own = Compare(Again, Rules.Tolerance);
  double Limit = Noise.limit(Values.Type, Own);
  if (Own.Count && (Limit == 0 || Own.NeededTolerance > Limit)) {
    markVarying(Runs, At, Last);
    Varying.at(At).Size =
        formatv(", in {0} by up to {1}",
                counted(Own.Count, Values.Type.name() + " value"),
                rounded(Own.LargestError));
    return;
  }

  ValueDifferences Other = Compare(Candidate, Rules.Tolerance);
  if (Other.Count && (Limit == 0 || Other.NeededTolerance > Limit)) {
    if (Suspects.at(At).Drifts && Limit == 0 && Rules.Tolerance == 0)
      return markVarying(Runs, At, Last);
    if (Matched.contains(At.first))
      return markVarying(Runs, At, Last, Variation::Candidate);
    if (IsPartial && !Found.OriginalsAgree && Limit == 0)
      return leaveUnsettled(Runs, At.first, Last);
    if (Limit > Rules.Tolerance)
      Other = Compare(Candidate, Limit);
    Finding Difference = explainValues(Runs, At.first.Process, Original,
                                       Candidate, Values, Other, IsPartial);
    if (Noise.mayHaveCaused(Other))
      return stopAt(std::move(Difference),
                    "this may follow from the rounding before it; a "
                    "--tolerance that covers that makes this count");
    if (Original.Process.kernelOf(Last).MayUseAtomics &&
        isPermutation(Original, Candidate, Kept)) {
      HasExcused = true;
      return stopAt(std::move(Difference),
                    "the values are the same in another order, which the "
                    "kernel's atomics may decide");
    }
    if (Rules.IsPort && endsAlikeByOtherLaunches(Original, Candidate))
      return stopAt(std::move(Difference),
                    "it ends up the same, and the port launches other kernels, "
                    "which may do part of this one's work");
    return propose(At, std::move(Difference));
  }

  if (Own.Count || Other.Count)
    Noise.excuse(placeOf(Runs, At, Last), Own, Other);
  HasExcused |= Own.Count || Other.Count || Other.Tolerated;
  if (IsPartial)
    return leaveUnsettled(Runs, At.first, Last);
  Suspects.erase(At);
  Now.Tolerated += Other.Tolerated;
  Now.LargestTolerated = std::max(Now.LargestTolerated, Other.LargestTolerated);
}

/// With atomics, other steps differ in each round. Asking only for those that
/// have differed would never catch up.
void MemoryComparer::keepAhead(const Round &Runs) {
  constexpr uint64_t MaxSpareBytes = 64 << 20;
  uint64_t Bytes = 0;
  for (auto [Process, Original] : enumerate(Runs.Original.Processes))
    for (const Step &Each : Original.Steps)
      for (const ChangedBlock &Block : Each.Changed) {
        const Region &Memory = Original.Regions[Block.RegionIndex];
        Bytes += std::max(Memory.block(Block.Index).Bytes, LeastBlockCost);
        if (Bytes > MaxSpareBytes)
          return;
        Next.Keep[{static_cast<unsigned>(Process), Each.First}].insert(
            {Memory.Name, Block.Index});
      }
}

void MemoryComparer::stopAt(Finding Obstacle, const Twine &Why) {
  if (Now.DeadEnd)
    return;
  Obstacle.Effect = Outcome::Inconclusive;
  Obstacle.Message += ("\n" + Why).str();
  Now.DeadEnd = std::move(Obstacle);
}

/// After a fault every step differs, so few are split at first.
void MemoryComparer::split(const Round &Runs, LaunchId First, uint64_t Last) {
  leaveUnsettled(Runs, First, Last);
  Next.Singly.try_emplace(First, Last);
  Now.IsFull |= ++Now.Splits >> (2 * RoundCount) != 0;
}

void MemoryComparer::askToKeep(const Site &At, const Region &Memory,
                               ArrayRef<uint32_t> Blocks) {
  for (uint32_t Block : Blocks) {
    Now.KeptBytes += std::max(Memory.block(Block).Bytes, LeastBlockCost);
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

std::string MemoryComparer::placeOf(const Round &Runs, const Site &At,
                                    uint64_t Last) {
  std::string Launches =
      Runs.Original.describe(At.first.Process, At.first.Number, Last);
  return At.second.empty() ? Launches : At.second + " after " + Launches;
}

void MemoryComparer::markVarying(const Round &Runs, const Site &At,
                                 uint64_t Last, Variation::Cause Why) {
  Varying.try_emplace(At, placeOf(Runs, At, Last), Why);
  Suspects.erase(At);
}

void MemoryComparer::propose(const Site &At, Finding Difference) {
  Suspects.at(At).WasProposed = true;
  if (!Now.Difference)
    Now.Difference = {At, std::move(Difference)};
}

bool MemoryComparer::isConfirmed() const {
  return Suspects.at(Now.Difference->first).Rounds >=
         roundsToConfirm(mayVary());
}

} // namespace tex2obj::verifier
