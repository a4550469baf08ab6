#include "tool/migrate/Attempt.h"
#include "tool/edit/Merge.h"

namespace tex2obj {
namespace {

Site siteOf(const EditSet &Edits, const Edit &Change) {
  if (Change.Origin.valid())
    return Change.Origin.FileLoc;
  return Change.Where.valid() ? Change.Where.Begin
                              : Edits.Linked.keyOf(Change.OwnedBy).first;
}

Refusal refusalFor(const EditSet &Edits, const Edit &Conflict) {
  const Site Where = Conflict.Where.Begin;
  if (Where.valid() && !Edits.Tree[Where.File].Editable)
    return {
        {Conflict.OwnedBy},
        Code::OutsidePath,
        {Where.File, Edits.Tree[Where.File].lineBegin(Where.Offset)},
        "this line must change, and its file is not among those to migrate"};
  return {{Conflict.OwnedBy},
          Code::MacroConflict,
          siteOf(Edits, Conflict),
          "no one edit serves every expansion of this text"};
}

} // namespace

Attempt::Attempt(const Program &Linked, Constraints Known,
                 const MigrationOptions &Options,
                 llvm::ArrayRef<RemovalCandidate> Removed)
    : Learned(std::move(Known)) {
  for (bool Retry = true; Retry;) {
    Planned = std::make_unique<Plan>(Linked, Learned, Options.Output);
    Edits = std::make_unique<EditSet>(*Planned, Options, Removed);
    writeRules(*Edits);
    const size_t Before = Learned.count();
    const std::vector<const Edit *> Conflicts =
        findConflicts(Edits->All, Linked.Parses, Linked.Tree);
    for (const Edit *Change : Conflicts)
      if (Change->OwnedBy.isFix())
        Learned.DroppedFixes.insert(Change->OwnedBy.fix());
    // The mildest remedies first: they may settle the other conflicts too.
    for (const bool Drastic : {false, true})
      if (Learned.count() == Before)
        for (const Edit *Change : Conflicts)
          learnFrom(*Change, Drastic);
    // The last resort leaves device code as it is.
    if (Learned.count() == Before)
      for (const Edit *Change : Conflicts)
        if (Change->OnConflict == Remedy::UseVariable &&
            Planned->canKeepName(Change->OwnedBy))
          Learned.KeptNames.insert(Linked.keyOf(Change->OwnedBy));
    Retry = Learned.count() > Before;
    if (!Retry)
      for (const Edit *Change : Conflicts)
        Planned->Findings.push_back(refusalFor(*Edits, *Change));
  }
  joinBySite();
}

void Attempt::learnFrom(const Edit &Conflict, bool Drastic) {
  assert(Conflict.OwnedBy.hasGroup() && "each rule gives its edits an owner");
  const Program &Linked = Planned->Linked;
  const OwnerKey Key = Linked.keyOf(Conflict.OwnedBy);
  const Site Origin = Conflict.Origin.SpellingLoc.Begin;
  const Obstacle Why{siteOf(*Edits, Conflict),
                     "no one edit of this text serves all its expansions"};
  if (Conflict.OwnedBy.isReference() &&
      Planned->References[Conflict.OwnedBy.reference()].Inline)
    Learned.NotInline.try_emplace(
        Key, Obstacle{Why.Where,
                      "this text also serves other textures or expansions"});
  else if (Conflict.OnConflict == Remedy::UseTypedHandle)
    Learned.Typed.insert(Key);
  else if (Conflict.OnConflict == Remedy::KeepArguments)
    Learned.UnmovableCalls.insert(Origin);
  else if (Conflict.OnConflict == Remedy::TieList)
    Learned.TiedLists.insert(Origin);
  if (!Drastic || (Conflict.OnConflict != Remedy::TieList &&
                   Conflict.OnConflict != Remedy::UseVariable))
    return;

  // All that share the text must go the same way.
  Learned.Variables.try_emplace(Key, Why);
  for (const auto &[Id, Subject] : Linked.References.withIds())
    if (llvm::any_of(Subject.Mentions,
                     [&](Ref<Mention> Use) {
                       return Use->InDevice &&
                              Use->Name.SpellingLoc.Begin == Origin;
                     }) ||
        llvm::any_of(Subject.Declarations,
                     [&](Ref<DeclaredReference> Declared) {
                       return Declared->Where.Last.SpellingLoc.Begin == Origin;
                     }))
      Learned.Variables.try_emplace(Linked.keyOf(Id), Why);
}

void Attempt::joinBySite() {
  std::map<Span, Owner> Owners;
  for (const Edit &Change : Edits->All)
    if (Change.OwnedBy.hasGroup() && Change.Where.valid())
      Planned->Groups.joinBy(Owners, Change.Where, Change.OwnedBy);
}

void Attempt::settle(llvm::ArrayRef<Refusal> More) {
  llvm::append_range(Planned->Findings, More);
  std::set<std::pair<FileId, Owner>> Asked;
  for (const Edit &Change : Edits->All) {
    if (!Change.NeedsHeader || !Change.Where.valid() ||
        !Change.OwnedBy.hasGroup() ||
        !Asked.emplace(Change.Where.Begin.File, Change.OwnedBy).second)
      continue;
    if (const std::string Why =
            whyNoSupportHeader(Edits->Linked, Change.Where.Begin);
        !Why.empty())
      Planned->Findings.push_back(
          {{Change.OwnedBy},
           Code::OldLanguage,
           Change.Where.Begin,
           "this needs the support header, but " + Why});
  }
  for (const Refusal &Finding : Planned->Findings)
    for (const Owner Refused : Finding.Owners)
      Edits->RefusedGroups.insert(Planned->Groups.find(Refused));
  for (const Edit &Change : Edits->All)
    if (Change.OwnedBy.hasGroup() && Change.Where.valid() &&
        Edits->Tree[Change.Where.Begin.File].Editable)
      GroupsInPath.insert(Planned->Groups.find(Change.OwnedBy));
  std::erase_if(Edits->All, [&](const Edit &Change) {
    return !Edits->isMigrated(Change.OwnedBy);
  });
  finishRules(*Edits);
}

} // namespace tex2obj
