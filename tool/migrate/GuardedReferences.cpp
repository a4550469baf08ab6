#include "tool/migrate/GuardedReferences.h"

namespace tex2obj {

bool GuardedReferences::isGuarded(const DeclaredReference &Declared) {
  return !Released.contains(Declared.NameToken.FileLoc) &&
         Guards.hides(Declared.NameToken.FileLoc);
}

void GuardedReferences::hideReads(std::vector<UnitFacts> &Parses) {
  for (UnitFacts &Facts : Parses) {
    const ParseJob Job{Facts.Unit, Facts.Overrides};
    if (!AllMentions.contains(Job) &&
        llvm::none_of(Facts.Textures, [&](const DeclaredReference &Declared) {
          return isGuarded(Declared);
        }))
      continue;
    Facts.Mentions = AllMentions.try_emplace(Job, Facts.Mentions).first->second;
    std::erase_if(Facts.Mentions, [&](const Mention &Use) {
      return Use.InDevice && Use.Use != Mention::Value &&
             isGuarded(Facts.Textures[Use.Texture]);
    });
  }
}

std::set<GroupId> GuardedReferences::findVisibleGroups(const Attempt &Current) {
  const Plan &Planned = *Current.Planned;
  std::set<GroupId> Visible;
  for (const auto &[Id, Subject] : Planned.Linked.References.withIds())
    for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
      if (!isGuarded(*Declared))
        Visible.insert(Planned.Groups.find(Id));
  for (const Edit &Change : Current.Edits->All) {
    const Site Where = Change.Where.Begin;
    if (!Change.OwnedBy.hasGroup() || !Where.valid() ||
        Visible.contains(Planned.Groups.find(Change.OwnedBy)) ||
        Guards.hides(Where))
      continue;
    // A macro's text counts where it is expanded.
    if (!Planned.Linked.Tree.inMacroDefinition(Where) ||
        (Change.Origin.valid() && !Guards.hides(Change.Origin.FileLoc)))
      Visible.insert(Planned.Groups.find(Change.OwnedBy));
  }
  return Visible;
}

bool GuardedReferences::releaseEntangled(const Attempt &Current) {
  if (AllMentions.empty())
    return false;
  const Plan &Planned = *Current.Planned;
  const std::set<GroupId> Visible = findVisibleGroups(Current);
  const size_t Before = Released.size();
  for (const auto &[Id, Subject] : Planned.Linked.References.withIds())
    for (const Ref<DeclaredReference> &Declared : Subject.Declarations)
      if (Visible.contains(Planned.Groups.find(Id)) && isGuarded(*Declared))
        Released.insert(Declared->NameToken.FileLoc);
  return Released.size() > Before;
}

void GuardedReferences::leave(Attempt &Current,
                              std::vector<Refusal> &Refusals) {
  Plan &Planned = *Current.Planned;
  const auto &References = Planned.Linked.References;
  const std::set<GroupId> Visible = findVisibleGroups(Current);
  std::set<GroupId> Left;
  std::vector<Refusal> Notes;
  for (ReferenceId Id = 0; Id < References.size(); ++Id)
    if (const GroupId Group = Planned.Groups.find(Id);
        !Visible.contains(Group)) {
      Left.insert(Group);
      Notes.push_back({{Id},
                       Code::VersionGuarded,
                       References[Id].first().NameToken.FileLoc,
                       inQuotes(References[Id].first().Name) +
                           " is left as it is: a version test hides it from "
                           "CUDA 12 and later"});
    }
  const auto IsLeft = [&](Owner Asked) {
    return Asked.hasGroup() && Left.contains(Planned.Groups.find(Asked));
  };
  for (const Edit &Change : Current.Edits->All)
    if (Change.OwnedBy.hasGroup() && Guards.hides(Change.Where.Begin) &&
        !Visible.contains(Planned.Groups.find(Change.OwnedBy)) &&
        Left.insert(Planned.Groups.find(Change.OwnedBy)).second &&
        Notes.empty())
      Notes.push_back({{Change.OwnedBy},
                       Code::VersionGuarded,
                       Change.Where.Begin,
                       "this is left as it is: a version test hides it from "
                       "CUDA 12 and later"});
  std::erase_if(Current.Edits->All,
                [&](const Edit &Change) { return IsLeft(Change.OwnedBy); });
  Current.Edits->RefusedGroups.insert(Left.begin(), Left.end());

  const auto IsMoot = [&](const Refusal &Finding) {
    if (!Guards.hides(Finding.Where))
      return !Finding.Owners.empty() &&
             llvm::all_of(Finding.Owners, [&](Owner Refused) {
               return Refused.isReference() && IsLeft(Refused);
             });
    const bool IsAboutUnseenText = Finding.Id == Code::UnreachedBranch ||
                                   Finding.Id == Code::UnparsedMention;
    return llvm::all_of(Finding.Owners, [&](Owner Refused) {
      return IsLeft(Refused) || (IsAboutUnseenText && Refused.isValues());
    });
  };
  std::erase_if(Planned.Findings, IsMoot);
  std::erase_if(Refusals, IsMoot);
  llvm::append_range(Refusals, Notes);
}

} // namespace tex2obj
