#include "tool/migrate/DistinctHandles.h"
#include "tool/edit/Merge.h"

namespace tex2obj {

DistinctHandles::DistinctHandles(const EditSet &Real) : Planned(Real.Planned) {
  const Program &Linked = Planned.Linked;
  // Device code may mix typed handles as values, as in `near ? fine : coarse`.
  for (const auto &[Id, Declared] : Linked.References.withIds())
    Planned.References[Id].HasDistinctType =
        llvm::none_of(Declared.Mentions, [](Ref<Mention> Use) {
          return Use->InDevice && Use->Use != Mention::Fetched;
        });
  for (bool Retry = true; Retry;) {
    Edits = std::make_unique<EditSet>(Planned, Real.Options, Real.Removed);
    Edits->RefusedGroups = Real.RefusedGroups;
    writeRules(*Edits);
    std::erase_if(Edits->All, [&](const Edit &Change) {
      return !Edits->isMigrated(Change.OwnedBy);
    });
    std::set<GroupId> Conflicting;
    for (const Edit *Change :
         findConflicts(Edits->All, Linked.Parses, Linked.Tree))
      if (Change->OwnedBy.hasGroup())
        Conflicting.insert(Planned.Groups.find(Change->OwnedBy));
    Retry = false;
    for (auto [Id, Chosen] : Planned.References.withIds())
      if (Conflicting.contains(Planned.Groups.find(Id)))
        Retry |= std::exchange(Chosen.HasDistinctType, false);
  }
  finishRules(*Edits);
}

bool overloadsChangedFunction(const Plan &Planned, unsigned Parse) {
  const UnitFacts &Facts = Planned.Linked.Parses[Parse];
  llvm::StringMap<unsigned> Namesakes;
  std::set<Site> Chosen;
  for (const DeclaredFunction &Declared : Facts.Functions)
    ++Namesakes[Declared.Name];
  for (const OverloadChoice &Choice : Facts.Overloads)
    Chosen.insert(Choice.Callee);
  return llvm::any_of(llvm::enumerate(Facts.Functions), [&](const auto &Each) {
    const DeclaredFunction &Declared = Each.value();
    return !Planned.signatureClassOf(Parse, Each.index()).Handles.empty() &&
           !Declared.IsPointerType &&
           (Namesakes[Declared.Name] > 1 ||
            Chosen.contains(Declared.Signatures.front().Name.FileLoc));
  });
}

} // namespace tex2obj
