#include "tool/migrate/ScatteredReferences.h"
#include "tool/plan/Spread.h"

namespace tex2obj {

/// Whether a field follows, or the statement has one of the removed host calls.
/// Any other use on the host fails to compile.
static bool seemsOnHost(const SourceFile &File, uint32_t Offset) {
  const llvm::ArrayRef<RawToken> Tokens = File.tokens();
  size_t At = File.tokenAt(Offset);
  if (At > 0 && At + 1 < Tokens.size() &&
      (Tokens[At + 1] == "." || Tokens[At - 1] == "&"))
    return true;
  const bool InDirective = At < Tokens.size() && Tokens[At].InDirective;
  for (; At > 0 && At < Tokens.size() && !Tokens[At].StartsDirective &&
         Tokens[At].InDirective == InDirective && Tokens[At] != ";";
       --At)
    if (findLegacyName(Tokens[At].Text, LegacyName::Host))
      return true;
  return false;
}

/// The fetches, and the macros that hold nothing else of the removed API.
static llvm::StringSet<>
findFetchNames(const SourceTree &Tree,
               llvm::ArrayRef<NameOccurrence> Occurrences) {
  Spread<llvm::StringRef, bool> IsFetch;
  for (const NameOccurrence &Occurrence : Occurrences) {
    if (const LegacyName *Api = findLegacyName(Occurrence.Name))
      IsFetch.add(Occurrence.Name, Api->isDeviceFunction());
    if (const MacroDefinition *Macro =
            Tree[Occurrence.Where.File].Directives.macroAt(
                Occurrence.Where.Offset))
      IsFetch.connect(Occurrence.Name, Macro->Name);
  }
  IsFetch.run();
  llvm::StringSet<> Names;
  for (const auto &[Name, Kinds] : IsFetch.Values)
    if (!Kinds.contains(false))
      Names.insert(Name);
  return Names;
}

bool ScatteredReferences::find(const Plan &Planned,
                               llvm::ArrayRef<NameOccurrence> Occurrences,
                               Constraints &Known) {
  const Program &Linked = Planned.Linked;
  std::set<Region> Seen;
  for (const UnitFacts &Facts : Linked.Parses)
    Seen.insert(Facts.Active.begin(), Facts.Active.end());
  std::map<ReferenceId, std::set<Region>> Unseen;
  for (const NameOccurrence &Occurrence : Occurrences)
    if (const Region Area = Linked.Tree.regionOf(Occurrence.Where);
        Occurrence.OwnedBy.isReference() && Occurrence.Class == None &&
        !Seen.contains(Area))
      Unseen[Occurrence.OwnedBy.reference()].insert(Area);
  // The references beside it are in the same kernels.
  std::map<FileId, Obstacle> Files;
  for (const auto &[Id, Areas] : Unseen)
    if (const DeclaredReference &Declared = Linked.References[Id].first();
        Areas.size() > MaxBranches)
      Files.try_emplace(
          Declared.NameToken.FileLoc.File,
          Obstacle{Declared.NameToken.FileLoc,
                   inQuotes(Declared.Name) + " is named in over " +
                       std::to_string(MaxBranches) +
                       " branches that are off, which were not parsed"});
  const size_t Before = Scattered.size();
  for (const auto &[Id, Subject] : Linked.References.withIds())
    if (const auto Why = Files.find(Subject.first().NameToken.FileLoc.File);
        Why != Files.end() && Planned.canKeepName(Id) &&
        !Planned.References[Id].IsFoundByName) {
      Known.keepName(Linked.keyOf(Id), Why->second);
      Scattered.insert(Linked.keyOf(Id));
    }
  return Scattered.size() > Before;
}

void ScatteredReferences::dropDeviceUses(const Plan &Planned,
                                         ChangedNames &Changed) const {
  if (Scattered.empty())
    return;
  const Program &Linked = Planned.Linked;
  // In a macro's uses, one reference stands for its whole group.
  std::set<GroupId> Mixed;
  for (const ReferenceId Id : Linked.References.ids())
    if (!Scattered.contains(Linked.keyOf(Id)) &&
        Linked.References[Id].isRead() &&
        !Planned.References[Id].VariableKeepsName)
      Mixed.insert(Planned.Groups.find(Id));
  const llvm::StringSet<> Fetches =
      findFetchNames(Linked.Tree, Changed.Occurrences);
  std::set<FileId> Homes, Served;
  for (const OwnerKey &Key : Scattered)
    Homes.insert(Key.first.File);
  for (const FileId Home : Homes)
    for (const UnitId Id : Linked.Units.including(Home))
      Served.insert(Linked.Units[Id].Includes.Files.begin(),
                    Linked.Units[Id].Includes.Files.end());
  std::erase_if(Changed.Occurrences, [&](const NameOccurrence &Occurrence) {
    if (!Occurrence.OwnedBy.hasGroup())
      return Fetches.contains(Occurrence.Name) &&
             Served.contains(Occurrence.Where.File);
    return Occurrence.OwnedBy.isReference() && Occurrence.Class == None &&
           Scattered.contains(Linked.keyOf(Occurrence.OwnedBy)) &&
           (!Mixed.contains(Planned.Groups.find(Occurrence.OwnedBy)) ||
            Occurrence.Name == Linked.References[Occurrence.OwnedBy.reference()]
                                   .first()
                                   .Name) &&
           !seemsOnHost(Linked.Tree[Occurrence.Where.File],
                        Occurrence.Where.Offset);
  });
  std::set<Region> Left;
  for (const NameOccurrence &Occurrence : Changed.Occurrences)
    if (!Occurrence.OneParseWillDo)
      Left.insert(Linked.Tree.regionOf(Occurrence.Where));
  std::erase_if(Changed.MacroUses,
                [&](const auto &Use) { return !Left.contains(Use.first); });
}

} // namespace tex2obj
