#include "tool/verify/runner/Pairing.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <array>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

/// The original's and the candidate's, each in the order of first appearance.
template <typename T> using BothSides = std::array<std::vector<T *>, 2>;

/// Groups \p Rest by \p KeyOf. \p Pair takes the two sides of each group, and
/// returns how many from the start of each it has dealt with; those leave
/// \p Rest.
template <typename T, typename KeyFunction, typename PairFunction>
void pairBy(BothSides<T> &Rest, KeyFunction KeyOf, PairFunction Pair) {
  std::map<decltype(KeyOf(*Rest[0][0])), BothSides<T>> Groups;
  for (auto [Which, Items] : enumerate(Rest))
    for (T *Item : Items)
      Groups[KeyOf(*Item)][Which].push_back(Item);
  std::set<T *> Paired;
  for (auto &[Left, Right] : make_second_range(Groups)) {
    size_t Count = Left.empty() || Right.empty() ? 0 : Pair(Left, Right);
    for (ArrayRef<T *> Items : {ArrayRef(Left), ArrayRef(Right)})
      for (T *Item : Items.take_front(Count))
        Paired.insert(Item);
  }
  for (std::vector<T *> &Items : Rest)
    erase_if(Items, [&](T *Item) { return Paired.contains(Item); });
}

/// A kernel, over all processes of one run.
struct KernelUse {
  const Kernel *Code;
  /// Counts over both runs.
  unsigned Id;
  uint64_t Launches = 0;
  bool WasWatched = false;
};

struct LaunchHistory {
  LaunchHistory(const Run &Source, unsigned &NextId) {
    for (const Trace &Process : Source.Processes) {
      std::vector<KernelUse *> ByIndex;
      for (const Kernel &Each : Process.Kernels) {
        auto [Entry, IsNew] = Uses.try_emplace(Each.Symbol, &Each, NextId);
        ByIndex.push_back(&Entry->second);
        if (!IsNew)
          continue;
        ++NextId;
        InOrder.push_back(&Entry->second);
        Names.insert(Each.Name);
      }
      for (uint32_t Index : Process.Sequence)
        ++Sequence.emplace_back(ByIndex[Index])->Launches;
      for (const Launch &Each : Process.Launches)
        ByIndex[Each.KernelIndex]->WasWatched = true;
    }
  }

  StringMap<KernelUse> Uses;
  StringSet<> Names;
  std::vector<KernelUse *> InOrder, Sequence;
};

/// Whether each launch has the same kernel's name, or one that the other run
/// does not have.
bool areInStep(const LaunchHistory &A, const LaunchHistory &B) {
  return A.Sequence.size() == B.Sequence.size() &&
         all_of(zip(A.Sequence, B.Sequence), [&](auto Both) {
           auto [Left, Right] = Both;
           return Left->Code->Name == Right->Code->Name ||
                  !B.Names.contains(Left->Code->Name) ||
                  !A.Names.contains(Right->Code->Name);
         });
}

void joinKernels(const LaunchHistory &A, const LaunchHistory &B,
                 IntEqClasses &Classes) {
  if (areInStep(A, B)) {
    for (auto [Left, Right] : zip(A.Sequence, B.Sequence))
      Classes.join(Left->Id, Right->Id);
    return;
  }
  using Uses = ArrayRef<KernelUse *>;
  auto OneForOne = [&](Uses Left, Uses Right) -> size_t {
    if (Left.size() != Right.size())
      return 0;
    for (auto [First, Second] : zip(Left, Right))
      Classes.join(First->Id, Second->Id);
    return Left.size();
  };
  auto AllAlike = [&](Uses Left, Uses Right) {
    for (KernelUse *Each : concat<KernelUse *const>(Left, Right))
      Classes.join(Left.front()->Id, Each->Id);
    return SIZE_MAX;
  };
  BothSides<KernelUse> Rest{A.InOrder, B.InOrder};
  pairBy(Rest, [](auto &Use) { return Use.Code->Name; }, AllAlike);
  pairBy(
      Rest,
      [](auto &Use) { return std::pair(Use.Launches, Use.Code->Geometry); },
      OneForOne);
  pairBy(Rest, [](auto &Use) { return Use.Launches; }, OneForOne);
}

struct RegionUse {
  const TracedRegion *Memory;
  bool IsChanged = false;

  /// "allocation", "array" or "variable".
  StringRef family() const { return StringRef(Memory->Name).split(' ').first; }
};

/// One for each name: a variable is traced anew when its module is reloaded.
std::vector<RegionUse> regionsOf(const Trace &Process) {
  std::vector<RegionUse> Uses;
  Uses.reserve(Process.Regions.size());
  for (const TracedRegion &Each : Process.Regions)
    Uses.push_back({&Each});
  for (const Step &Each : Process.Steps)
    for (const ChangedBlock &Block : Each.Changed)
      Uses[Block.RegionIndex].IsChanged = true;
  StringSet<> Seen;
  erase_if(Uses, [&](const RegionUse &Use) {
    return !Seen.insert(Use.Memory->Name).second;
  });
  return Uses;
}

/// It never goes by what a launch wrote, which would pair a result with the
/// wrong buffer that it was written to.
std::map<std::string, std::string> pairRegionsOf(const Trace &Original,
                                                 const Trace &Candidate) {
  std::vector<RegionUse> Uses[] = {regionsOf(Original), regionsOf(Candidate)};
  BothSides<RegionUse> Rest;
  for (auto [Pointers, Items] : zip(Rest, Uses))
    append_range(Pointers, make_pointer_range(Items));

  std::map<std::string, std::string> Names;
  using Group = ArrayRef<RegionUse *>;
  auto InOrder = [&](Group Left, Group Right) {
    for (auto [First, Second] : zip(Left, Right))
      Names[Second->Memory->Name] = First->Memory->Name;
    return std::min(Left.size(), Right.size());
  };
  auto IfAsMany = [&](Group Left, Group Right) {
    return Left.size() == Right.size() ? InOrder(Left, Right) : 0;
  };
  auto Size = [](auto &Use) {
    return std::pair(Use.family(), Use.Memory->Bytes);
  };
  auto Start = [&](auto &Use) {
    return std::pair(Size(Use), Use.Memory->Initial);
  };
  pairBy(
      Rest, [](auto &Use) { return std::pair(Use.family(), Use.Memory->Name); },
      [&](Group Left, Group Right) {
        return Left.front()->family() == "variable" ? InOrder(Left, Right) : 0;
      });
  pairBy(Rest, Start, IfAsMany);
  pairBy(
      Rest, [&](auto &Use) { return std::pair(Start(Use), Use.IsChanged); },
      IfAsMany);
  pairBy(Rest, Size, InOrder);
  pairBy(
      Rest, [](auto &Use) { return std::pair(Use.family(), Use.IsChanged); },
      IfAsMany);
  for (const RegionUse *Extra : Rest[1])
    Names[Extra->Memory->Name] =
        Extra->Memory->Name + " of the migrated program";
  return Names;
}

} // namespace

void Pairing::guessKernels(const Run &Original) {
  for (const Trace &Process : Original.Processes)
    for (const Kernel &Each : Process.Kernels)
      if (Each.References)
        OfCandidate.Watched.insert(Each.Name);
}

Pairing::Repeat Pairing::pairKernels(const Run &Original, const Run &Candidate,
                                     bool WatchAll) {
  unsigned Count = 0;
  LaunchHistory A(Original, Count), B(Candidate, Count);
  IntEqClasses Classes(Count);
  joinKernels(A, B, Classes);

  std::set<unsigned> Reading;
  std::map<unsigned, std::string> Roles;
  for (const KernelUse *Use : concat<KernelUse *const>(A.InOrder, B.InOrder)) {
    unsigned Class = Classes.findLeader(Use->Id);
    Roles.try_emplace(Class, Use->Code->Name);
    if (Use->Code->References || WatchAll)
      Reading.insert(Class);
  }
  auto Settle = [&](const LaunchHistory &History, Kernels &Result) {
    std::set<std::string> Watched;
    bool IsWrong = false;
    for (const KernelUse *Use : History.InOrder) {
      unsigned Class = Classes.findLeader(Use->Id);
      Result.Roles[Use->Code->Symbol] = Roles.at(Class);
      if (Reading.contains(Class))
        Watched.insert(Use->Code->Symbol);
      // A kernel that went into a graph looks unwatched, whatever the plan.
      bool IsKnown = WatchAll || Use->Code->References ||
                     Result.Watched.contains(Use->Code->Name);
      IsWrong |= Reading.contains(Class) ? !IsKnown : Use->WasWatched;
    }
    if (IsWrong)
      Result.Watched = std::move(Watched);
    return IsWrong;
  };
  return {Settle(A, OfOriginal), Settle(B, OfCandidate)};
}

void Pairing::pairRegions(const Run &Original, const Run &Candidate) {
  for (auto [Left, Right] : zip(Original.Processes, Candidate.Processes))
    RegionNames.push_back(pairRegionsOf(Left, Right));
}

Plan Pairing::planFor(Side Build, Plan Orders) const {
  Orders.Kernels = kernelsOf(Build).Watched;
  if (Build == Side::Original)
    return Orders;
  std::vector<std::map<std::string, std::string>> Own(RegionNames.size());
  for (auto [Forward, Backward] : zip(RegionNames, Own))
    for (const auto &[Candidate, Original] : Forward)
      Backward[Original] = Candidate;
  for (auto &[First, Blocks] : Orders.Keep)
    for (BlockId Block : std::exchange(Blocks, {})) {
      if (First.Process < Own.size() &&
          Own[First.Process].contains(Block.RegionName))
        Block.RegionName = Own[First.Process][Block.RegionName];
      Blocks.insert(Block);
    }
  return Orders;
}

void Pairing::rename(Side Build, Run &Result) const {
  auto Translate = [](const auto &Names, const std::string &Key,
                      const std::string &Otherwise) {
    auto Found = Names.find(Key);
    return Found == Names.end() ? Otherwise : Found->second;
  };
  for (Trace &Process : Result.Processes)
    for (Kernel &Each : Process.Kernels)
      Each.Role = Translate(kernelsOf(Build).Roles, Each.Symbol, Each.Name);
  if (Build == Side::Original)
    return;
  for (auto [Process, Names] : zip(Result.Processes, RegionNames)) {
    for (Region &Each : Process.Regions)
      Each.Name = Translate(Names, Each.Name, Each.Name);
    for (const auto &[Name, Last] : std::exchange(Process.Endings, {}))
      Process.Endings[Translate(Names, Name, Name)] = Last;
  }
}

} // namespace tex2obj::verifier
