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
      for (const auto &[Node, Step] : llvm::enumerate(Body.Steps))
        if (Step.WriteIndex == Write.It - Facts.SamplerWrites.data()) {
          Start = &Step;
          return solve([&] {
                   return afterNode({Write.Parse, &Body}, Node, Pending);
                 }).empty() &&
                 !IsSeen;
        }
    return false;
  }

private:
  enum : State { Pending };

  bool isOfSameReference(StepRef Step) const {
    return Step.Parse == Write.Parse && Step->Texture == Start->Texture &&
           Step->Name == Start->Name;
  }

  bool settles(StepRef Step) const {
    if (Step->Kind == HostStep::Write && Asked == ReachesBindOrWrite &&
        isOfSameReference(Step) && Step.It != Start) {
      const SamplerWrite &Next =
          Calls.Linked.Parses[Step.Parse].SamplerWrites[Step->WriteIndex];
      // Around a loop, two writes would each leave the work to the other.
      return Next.IsWholeStatement && !Next.Object.empty() &&
             Step->At > Start->At;
    }
    return (Step->Kind == HostStep::Bind || Step->Kind == HostStep::Unbind) &&
           isOfSameReference(Step);
  }

  States apply(StepRef Step, CallEffect Outside, State Before) override {
    IsSeen |= Step->Kind == HostStep::Launch || launches(Outside) ||
              mayCallBack(Outside);
    return IsSeen || settles(Step) ? States() : States{Before};
  }

  bool followsFailures() const override { return Asked == ReachesBindOrWrite; }

  const Ref<SamplerWrite> Write;
  const Question Asked;
  const HostStep *Start = nullptr;
  bool IsSeen = false;
};

} // namespace

std::set<ReferenceId> findArrayTextures(const Program &Linked) {
  std::set<ReferenceId> Ids, BoundByName;
  bool PointersBindArrays = false, PointersBindMemory = false;
  for (const auto &[Parse, Facts] : llvm::enumerate(Linked.Parses)) {
    for (const Escape &Escaping : Facts.Escapes)
      PointersBindArrays |= Linked.leadsOutside(Parse, Escaping);
    for (const ApiCall &Api : Facts.ApiCalls) {
      if (!Api.Api->binds())
        continue;
      if (Api.Texture == None)
        (Api.Api->bindsArray() ? PointersBindArrays : PointersBindMemory) =
            true;
      else
        (Api.Api->bindsArray() ? Ids : BoundByName)
            .insert(Linked.referenceOf(Parse, Api.Texture));
    }
  }
  // With no bind in sight, unseen code binds it, and to anything.
  for (const auto &[Id, Declared] : Linked.References.withIds())
    if (Declared.escapes() ? PointersBindArrays || !PointersBindMemory
                           : Declared.IsShared && !BoundByName.contains(Id))
      Ids.insert(Id);
  for (const ReferenceId Id : std::set(Ids))
    Ids.insert(Linked.References[Id].Namesakes.begin(),
               Linked.References[Id].Namesakes.end());
  std::erase_if(Ids, [&](ReferenceId Id) {
    const Reference &Declared = Linked.References[Id];
    return Declared.first().IsSurface ||
           Declared.first().Kind == DeclaredReference::NeverWorked ||
           (Declared.isRead() &&
            llvm::all_of(Declared.Mentions, [](Ref<Mention> Use) {
              return !Use->InDevice ||
                     (Use->FetchApi && Use->FetchApi->Name == "tex1Dfetch");
            }));
  });
  return Ids;
}

bool isLate(CallGraph &Calls, Ref<SamplerWrite> Write) {
  return !WriteFollower(Calls, Write, WriteFollower::ReachesBind).holds();
}

bool isSuperseded(CallGraph &Calls, Ref<SamplerWrite> Write) {
  return WriteFollower(Calls, Write, WriteFollower::ReachesBindOrWrite).holds();
}

std::map<ReferenceId, std::vector<const SamplerWrite *>>
findLateWritesOfArrays(CallGraph &Calls) {
  const Program &Linked = Calls.Linked;
  const std::set<ReferenceId> Arrays = findArrayTextures(Linked);
  std::map<ReferenceId, std::vector<const SamplerWrite *>> Writes;
  for (unsigned Parse = 0; Parse < Linked.Parses.size(); ++Parse)
    for (const SamplerWrite &Write : Linked.Parses[Parse].SamplerWrites) {
      const FileId File = Linked.Units[Linked.unitOf(Parse)].Main;
      auto Targets = llvm::make_filter_range(Arrays, [&](ReferenceId Id) {
        const Reference &Target = Linked.References[Id];
        if (Write.Texture == None)
          return Target.escapes() && Linked.mayBeMeantIn(Id, File);
        const ReferenceId Named = Linked.referenceOf(Parse, Write.Texture);
        return Id == Named || Target.Namesakes.contains(Named);
      });
      if (!Targets.empty() && isLate(Calls, {Parse, &Write}))
        for (const ReferenceId Id : Targets)
          Writes[Id].push_back(&Write);
    }
  return Writes;
}

} // namespace tex2obj
