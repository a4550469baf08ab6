#include "tool/migrate/GuardedReferences.h"

namespace tex2obj {

bool GuardedReferences::isGuarded(const Texture &Declared) {
  return !Released.contains(Declared.NameToken.Shown) &&
         Guards.hides(Declared.NameToken.Shown);
}

void GuardedReferences::hideReads(std::vector<UnitFacts> &Parses) {
  for (UnitFacts &Facts : Parses) {
    const ParseJob Job{Facts.Unit, Facts.Overrides};
    if (!AllMentions.contains(Job) &&
        llvm::none_of(Facts.Textures,
                      [&](const Texture &Each) { return isGuarded(Each); }))
      continue;
    Facts.Mentions = AllMentions.try_emplace(Job, Facts.Mentions).first->second;
    std::erase_if(Facts.Mentions, [&](const Mention &Each) {
      return Each.InDevice && Each.Use != Mention::Value &&
             isGuarded(Facts.Textures[Each.Texture]);
    });
  }
}

std::set<unsigned>
GuardedReferences::findVisibleGroups(const Attempt &Current) {
  const Plan &Planned = *Current.Planned;
  std::set<unsigned> Visible;
  for (const auto &[Id, Each] : llvm::enumerate(Planned.Linked.Slots))
    for (const Ref<Texture> &Declared : Each.Declarations)
      if (!isGuarded(*Declared))
        Visible.insert(Planned.Groups.find(Id));
  for (const Edit &Each : Current.Out->Edits) {
    const Site Where = Each.Where.Begin;
    if (Each.Owner == None || !Where.valid() ||
        Visible.contains(Planned.Groups.find(Each.Owner)) ||
        Guards.hides(Where))
      continue;
    // A macro's text counts where it is expanded.
    if (!Planned.Linked.Tree.inMacroDefinition(Where) ||
        (Each.Origin.valid() && !Guards.hides(Each.Origin.Shown)))
      Visible.insert(Planned.Groups.find(Each.Owner));
  }
  return Visible;
}

bool GuardedReferences::releaseEntangled(const Attempt &Current) {
  if (AllMentions.empty())
    return false;
  const Plan &Planned = *Current.Planned;
  const std::set<unsigned> Visible = findVisibleGroups(Current);
  const size_t Before = Released.size();
  for (const auto &[Id, Each] : llvm::enumerate(Planned.Linked.Slots))
    for (const Ref<Texture> &Declared : Each.Declarations)
      if (Visible.contains(Planned.Groups.find(Id)) && isGuarded(*Declared))
        Released.insert(Declared->NameToken.Shown);
  return Released.size() > Before;
}

void GuardedReferences::leave(Attempt &Current,
                              std::vector<Refusal> &Refusals) {
  Plan &Planned = *Current.Planned;
  const std::vector<Slot> &Slots = Planned.Linked.Slots;
  const std::set<unsigned> Visible = findVisibleGroups(Current);
  std::set<unsigned> Left;
  std::vector<Refusal> Notes;
  for (SlotId Id = 0; Id < Slots.size(); ++Id)
    if (const unsigned Group = Planned.Groups.find(Id);
        !Visible.contains(Group)) {
      Left.insert(Group);
      Notes.push_back({{Id},
                       Code::VersionGuarded,
                       Slots[Id].first().NameToken.Shown,
                       inQuotes(Slots[Id].first().Name) +
                           " is left as it is: a version test hides it from "
                           "CUDA 12 and later"});
    }
  const auto IsLeft = [&](unsigned Owner) {
    return Owner != None && Left.contains(Planned.Groups.find(Owner));
  };
  for (const Edit &Each : Current.Out->Edits)
    if (Each.Owner != None && Guards.hides(Each.Where.Begin) &&
        !Visible.contains(Planned.Groups.find(Each.Owner)) &&
        Left.insert(Planned.Groups.find(Each.Owner)).second && Notes.empty())
      Notes.push_back({{Each.Owner},
                       Code::VersionGuarded,
                       Each.Where.Begin,
                       "this is left as it is: a version test hides it from "
                       "CUDA 12 and later"});
  std::erase_if(Current.Out->Edits,
                [&](const Edit &Each) { return IsLeft(Each.Owner); });
  Current.Out->RefusedGroups.insert(Left.begin(), Left.end());

  const auto IsMoot = [&](const Refusal &Each) {
    if (!Guards.hides(Each.Where))
      return !Each.Owners.empty() &&
             llvm::all_of(Each.Owners, [&](unsigned Owner) {
               return Owner < Slots.size() && IsLeft(Owner);
             });
    const bool IsAboutUnseenText =
        Each.Id == Code::UnreachedBranch || Each.Id == Code::UnparsedMention;
    return llvm::all_of(Each.Owners, [&](unsigned Owner) {
      return IsLeft(Owner) || (IsAboutUnseenText && Owner >= Slots.size());
    });
  };
  std::erase_if(Planned.Findings, IsMoot);
  std::erase_if(Refusals, IsMoot);
  llvm::append_range(Refusals, Notes);
}

} // namespace tex2obj
