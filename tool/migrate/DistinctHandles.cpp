#include "tool/migrate/DistinctHandles.h"
#include "tool/edit/Merge.h"

namespace tex2obj {

DistinctHandles::DistinctHandles(const Draft &Real) : Planned(Real.Planned) {
  const Program &Linked = Planned.Linked;
  // Device code may mix typed handles as values, as in `near ? fine : coarse`.
  for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
    Planned.Slots[Id].HasDistinctType =
        llvm::none_of(Each.Mentions, [](Ref<Mention> Use) {
          return Use->InDevice && Use->Use != Mention::Fetched;
        });
  for (bool Retry = true; Retry;) {
    Out = std::make_unique<Draft>(Planned, Real.Options);
    Out->RefusedGroups = Real.RefusedGroups;
    writeRules(*Out);
    std::erase_if(Out->Edits, [&](const Edit &Each) {
      return !Out->isMigrated(Each.Owner);
    });
    std::set<unsigned> Conflicting;
    for (const Edit *Each :
         findConflicts(Out->Edits, Linked.Parses, Linked.Tree))
      if (Each->Owner != None)
        Conflicting.insert(Planned.Groups.find(Each->Owner));
    Retry = false;
    for (auto [Id, Each] : llvm::enumerate(Planned.Slots))
      if (Conflicting.contains(Planned.Groups.find(Id)))
        Retry |= std::exchange(Each.HasDistinctType, false);
  }
  finishRules(*Out);
}

bool overloadsChangedFunction(const Plan &Planned, unsigned Parse) {
  const UnitFacts &Facts = Planned.Linked.Parses[Parse];
  llvm::StringMap<unsigned> Namesakes;
  std::set<Site> Chosen;
  for (const Function &Each : Facts.Functions)
    ++Namesakes[Each.Name];
  for (const OverloadChoice &Each : Facts.Overloads)
    Chosen.insert(Each.Callee);
  return llvm::any_of(llvm::enumerate(Facts.Functions), [&](const auto &Each) {
    const Function &Declared = Each.value();
    return !Planned.scopeOf(Parse, Each.index()).Handles.empty() &&
           !Declared.IsPointerType &&
           (Namesakes[Declared.Name] > 1 ||
            Chosen.contains(Declared.Signatures.front().Name.Shown));
  });
}

} // namespace tex2obj
