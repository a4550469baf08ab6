#include "tool/migrate/Attempt.h"
#include "tool/edit/Merge.h"

namespace tex2obj {
namespace {

Site siteOf(const Draft &Out, const Edit &Each) {
  if (Each.Origin.valid())
    return Each.Origin.Shown;
  return Each.Where.valid()
             ? Each.Where.Begin
             : Out.Linked.Slots[Each.Owner].first().NameToken.Shown;
}

Refusal refusalFor(const Draft &Out, const Edit &Conflict) {
  const Site Where = Conflict.Where.Begin;
  if (Where.valid() && !Out.Tree[Where.File].Editable)
    return {
        {Conflict.Owner},
        Code::OutsidePath,
        {Where.File, Out.Tree[Where.File].lineBegin(Where.Offset)},
        "this line must change, and its file is not among those to migrate"};
  return {{Conflict.Owner},
          Code::MacroConflict,
          siteOf(Out, Conflict),
          "no one edit serves every expansion of this text"};
}

} // namespace

Attempt::Attempt(const Program &Linked, Lessons Known,
                 const MigrationOptions &Options)
    : Learned(std::move(Known)) {
  for (bool Retry = true; Retry;) {
    Planned = std::make_unique<Plan>(Linked, Learned, Options.Output);
    Out = std::make_unique<Draft>(*Planned, Options);
    writeRules(*Out);
    const size_t Before = Learned.count();
    const std::vector<const Edit *> Conflicts =
        findConflicts(Out->Edits, Linked.Parses, Linked.Tree);
    for (const Edit *Each : Conflicts)
      if (Each->Fix.valid())
        Learned.DroppedFixes.insert(Each->Fix);
    // The mildest remedies first: they may settle the other conflicts too.
    for (const bool Drastic : {false, true})
      if (Learned.count() == Before)
        for (const Edit *Each : Conflicts)
          learnFrom(*Each, Drastic);
    Retry = Learned.count() > Before;
    if (!Retry)
      for (const Edit *Each : Conflicts)
        Planned->Findings.push_back(refusalFor(*Out, *Each));
  }
  joinBySite();
}

void Attempt::learnFrom(const Edit &Conflict, bool Drastic) {
  const Program &Linked = Planned->Linked;
  const Site Origin = Conflict.Origin.Written.Begin;
  const Obstacle Why{siteOf(*Out, Conflict),
                     "no one edit of this text serves all its expansions"};
  const bool IsSlot = Conflict.Owner < Linked.Slots.size();
  if (IsSlot && Planned->Slots[Conflict.Owner].Inline)
    Learned.NotInline.try_emplace(
        Conflict.Owner,
        Obstacle{Why.Where,
                 "this text also serves other textures or expansions"});
  else if (Conflict.OnConflict == Remedy::UseTypedHandle)
    Learned.Typed.insert(Conflict.Owner);
  else if (Conflict.OnConflict == Remedy::KeepArguments)
    Learned.UnmovableCalls.insert(Origin);
  else if (Conflict.OnConflict == Remedy::TieList)
    Learned.TiedLists.insert(Origin);
  if (!Drastic || (Conflict.OnConflict != Remedy::TieList &&
                   Conflict.OnConflict != Remedy::UseVariable))
    return;
  // All that share the text must go the same way.
  Learned.Variables.try_emplace(Conflict.Owner, Why);
  for (const auto &[Id, Each] : llvm::enumerate(Linked.Slots))
    if (llvm::any_of(Each.Mentions,
                     [&](Ref<Mention> Use) {
                       return Use->InDevice &&
                              Use->Name.Written.Begin == Origin;
                     }) ||
        llvm::any_of(Each.Declarations, [&](Ref<Texture> Declared) {
          return Declared->Where.Last.Written.Begin == Origin;
        }))
      Learned.Variables.try_emplace(Id, Why);
}

void Attempt::joinBySite() {
  std::map<Span, unsigned> Owners;
  for (const Edit &Each : Out->Edits)
    if (Each.Owner != None && Each.Where.valid())
      Planned->Groups.joinBy(Owners, Each.Where, Each.Owner);
}

void Attempt::settle(llvm::ArrayRef<Refusal> More) {
  llvm::append_range(Planned->Findings, More);
  std::set<std::pair<FileId, unsigned>> Asked;
  for (const Edit &Each : Out->Edits) {
    if (!Each.NeedsHeader || !Each.Where.valid() || Each.Owner == None ||
        !Asked.emplace(Each.Where.Begin.File, Each.Owner).second)
      continue;
    if (const std::string Why =
            whyNoSupportHeader(Out->Linked, Each.Where.Begin);
        !Why.empty())
      Planned->Findings.push_back(
          {{Each.Owner},
           Code::OldLanguage,
           Each.Where.Begin,
           "this needs the support header, but " + Why});
  }
  for (const Refusal &Each : Planned->Findings)
    for (const unsigned Owner : Each.Owners)
      Out->RefusedGroups.insert(Planned->Groups.find(Owner));
  for (const Edit &Each : Out->Edits)
    if (Each.Owner != None && Each.Where.valid() &&
        Out->Tree[Each.Where.Begin.File].Editable)
      GroupsInPath.insert(Planned->Groups.find(Each.Owner));
  std::erase_if(Out->Edits,
                [&](const Edit &Each) { return !Out->isMigrated(Each.Owner); });
  finishRules(*Out);
}

} // namespace tex2obj
