#include "tool/plan/LateWrites.h"
#include "tool/plan/PathWalker.h"

namespace tex2obj {
namespace {

class WriteFollower : PathWalker {
public:
  enum Question { ReachesBind, ReachesBindOrWrite };

  WriteFollower(CallGraph &Calls, Ref<SamplerWrite> Write, Question Asked)
      : PathWalker(Calls), Write(Write), Asked(Asked) {}

  bool holds() {
    // When a field is written through its address is not known.
    if (Write->Object.empty())
      return false;
    const UnitFacts &Facts = Calls.Linked.Parses[Write.Parse];
    for (const HostBody &Body : Facts.Flow.Bodies)
      for (const auto &[Node, Each] : llvm::enumerate(Body.Steps))
        if (Each.WriteIndex == Write.It - Facts.SamplerWrites.data()) {
          Start = &Each;
          return solve([&] {
                   return afterNode({Write.Parse, &Body}, Node, Pending);
                 }).empty() &&
                 !IsSeen;
        }
    return false;
  }

private:
  enum : State { Pending };

  bool isOfSameReference(StepRef Each) const {
    return Each.Parse == Write.Parse && Each->Texture == Start->Texture &&
           Each->Name == Start->Name;
  }

  bool settles(StepRef Each) const {
    if (Each->Kind == HostStep::Write && Asked == ReachesBindOrWrite &&
        isOfSameReference(Each) && Each.It != Start) {
      const SamplerWrite &Next =
          Calls.Linked.Parses[Each.Parse].SamplerWrites[Each->WriteIndex];
      // Around a loop, two writes would each leave the work to the other.
      return Next.IsWholeStatement && !Next.Object.empty() &&
             Each->At > Start->At;
    }
    return (Each->Kind == HostStep::Bind || Each->Kind == HostStep::Unbind) &&
           isOfSameReference(Each);
  }

  States apply(StepRef Each, CallEffect Outside, State Before) override {
    IsSeen |= Each->Kind == HostStep::Launch || launches(Outside) ||
              mayCallBack(Outside);
    return IsSeen || settles(Each) ? States() : States{Before};
  }

  bool followsFailures() const override { return Asked == ReachesBindOrWrite; }

  const Ref<SamplerWrite> Write;
  const Question Asked;
  const HostStep *Start = nullptr;
  bool IsSeen = false;
};

/// The textures that may be bound to an array or to mipmaps.
std::set<SlotId> findArrayTextures(const Program &Linked) {
  std::set<SlotId> Found, BoundByName;
  bool PointersBindArrays = false, PointersBindMemory = false;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    for (const Handover &Each : Facts.ReferenceHandovers)
      PointersBindArrays |= Linked.leadsOutside(Parse, Each);
    for (const ApiCall &Each : Facts.ApiCalls) {
      if (!Each.Api->binds())
        continue;
      if (Each.Texture == None)
        (Each.Api->bindsArray() ? PointersBindArrays : PointersBindMemory) =
            true;
      else
        (Each.Api->bindsArray() ? Found : BoundByName)
            .insert(Linked.slotOf(Parse, Each.Texture));
    }
  }
  // With no bind in sight, unseen code binds it, and to anything.
  for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
    if (Each.escapes() ? PointersBindArrays || !PointersBindMemory
                       : Each.IsShared && !BoundByName.contains(Id))
      Found.insert(Id);
  std::erase_if(Found, [&](SlotId Id) {
    const Slot &Each = Linked.Slots[Id];
    return Each.first().IsSurface ||
           Each.first().Kind == Texture::NeverWorked ||
           (Each.isRead() && llvm::all_of(Each.Mentions, [](Ref<Mention> Use) {
              return !Use->InDevice ||
                     (Use->FetchApi && Use->FetchApi->Name == "tex1Dfetch");
            }));
  });
  return Found;
}

} // namespace

bool isLate(CallGraph &Calls, Ref<SamplerWrite> Write) {
  return !WriteFollower(Calls, Write, WriteFollower::ReachesBind).holds();
}

bool isSuperseded(CallGraph &Calls, Ref<SamplerWrite> Write) {
  return WriteFollower(Calls, Write, WriteFollower::ReachesBindOrWrite).holds();
}

std::map<SlotId, std::vector<const SamplerWrite *>>
findLateWritesOfArrays(CallGraph &Calls) {
  const Program &Linked = Calls.Linked;
  const std::set<SlotId> Arrays = findArrayTextures(Linked);
  std::map<SlotId, std::vector<const SamplerWrite *>> Found;
  for (unsigned Parse = 0; Parse < Linked.Parses.size(); ++Parse)
    for (const SamplerWrite &Each : Linked.Parses[Parse].SamplerWrites) {
      const FileId File = Linked.Units[Linked.unitOf(Parse)].Main;
      auto Targets = llvm::make_filter_range(Arrays, [&](SlotId Id) {
        return Each.Texture != None ? Id == Linked.slotOf(Parse, Each.Texture)
                                    : Linked.Slots[Id].escapes() &&
                                          Linked.mayBeMeantIn(Id, File);
      });
      if (!Targets.empty() && isLate(Calls, {Parse, &Each}))
        for (const SlotId Id : Targets)
          Found[Id].push_back(&Each);
    }
  return Found;
}

} // namespace tex2obj
