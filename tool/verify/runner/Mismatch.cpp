#include "tool/verify/runner/Mismatch.h"
#include <array>

using namespace llvm;

namespace tex2obj::verifier {

/// Null stands for a block that did not change.
static bool agree(const ChangedBlock *A, const ChangedBlock *B) {
  if (!A || !B)
    return A == B;
  return A->After.matches(B->After) ||
         (A->After - A->Before).matches(B->After - B->Before);
}

std::map<std::string, Mismatch> findMismatches(StepOf Original,
                                               StepOf Candidate, StepOf Again) {
  using Changes = std::array<const ChangedBlock *, 3>;
  std::map<StringRef, std::map<uint32_t, Changes>> Regions;
  for (auto [Which, Run] : enumerate(std::array{Original, Candidate, Again}))
    for (const ChangedBlock &Block : Run.During.Changed)
      Regions[Run.Process.Regions[Block.RegionIndex].Name][Block.Index][Which] =
          &Block;

  // What the candidate wrote where the original wrote something else, or
  // nothing.
  std::map<uint64_t, StringRef> Strays;
  bool WroteExtra = false;
  for (const auto &[Name, Blocks] : Regions) {
    WroteExtra |= none_of(make_second_range(Blocks),
                          [](Changes Each) { return Each[0]; });
    for (auto [First, Other, _] : make_second_range(Blocks))
      if (Other && !agree(First, Other))
        Strays.emplace(Other->After.Raw, Name);
  }

  std::map<std::string, Mismatch> Result;
  for (const auto &[Name, Blocks] : Regions) {
    Mismatch Found;
    Found.IsElsewhere =
        WroteExtra && none_of(make_second_range(Blocks),
                              [](Changes Each) { return Each[1]; });
    for (auto [Index, Changed] : Blocks) {
      auto [First, Other, Second] = Changed;
      if (First)
        Found.OriginalChange += First->After - First->Before;
      if (auto Stray = First ? Strays.find(First->After.Raw) : Strays.end();
          Stray != Strays.end())
        Found.IsElsewhere |= Stray->second != Name;
      Found.OriginalWrote |= First || Second;
      Found.OriginalsAgree &= agree(First, Second);
      if (!agree(First, Second) || !agree(First, Other))
        Found.Blocks.push_back(Index);
    }
    if (!Found.Blocks.empty())
      Result.emplace(Name, std::move(Found));
  }
  return Result;
}

} // namespace tex2obj::verifier
