#include "tool/migrate/StaleFiles.h"
#include "tool/inputs/Paths.h"

namespace tex2obj {
namespace {

/// A use in \p File that compiles only with references; invalid for none.
Site findLegacyUse(const UnitFacts &Facts, FileId File) {
  for (const TypeUse &Use : Facts.Types)
    if (Use.Name.SpellingLoc.Begin.File == File && !Use.IsBehindPointer &&
        !Use.ForwardKeyword.valid())
      return Use.Name.FileLoc;
  for (const ApiCall &Api : Facts.ApiCalls)
    if (Api.Name.SpellingLoc.Begin.File == File)
      return Api.Name.FileLoc;
  for (const Mention &Use : Facts.Mentions)
    if (Use.Use == Mention::Fetched && Use.Name.SpellingLoc.Begin.File == File)
      return Use.Name.FileLoc;
  return {};
}

} // namespace

std::map<UnitId, Diagnostic> findStaleUnits(const Plan &Planned,
                                            llvm::ArrayRef<Refusal> Refusals) {
  const Program &Linked = Planned.Linked;
  std::set<GroupId> Ours;
  for (const auto &[Id, Subject] : Linked.References.withIds())
    if (Linked.Tree[Subject.first().NameToken.FileLoc.File].Editable)
      Ours.insert(Planned.Groups.find(Id));
  std::set<FileId> InTheWay;
  for (const Refusal &Finding :
       llvm::concat<const Refusal>(Planned.Findings, Refusals))
    if (llvm::any_of(Finding.Owners, [&](Owner Refused) {
          return Ours.contains(Planned.Groups.find(Refused));
        }))
      InTheWay.insert(Finding.Where.File);

  std::map<UnitId, Diagnostic> Stale;
  for (const UnitFacts &Facts : Linked.Parses) {
    const SourceFile &Main = Linked.Tree[Linked.Units[Facts.Unit].Main];
    // A file outside PATH was not chosen to be left behind.
    if (Main.Editable || !InTheWay.contains(Main.Id) ||
        !Facts.Overrides.empty() ||
        llvm::none_of(Linked.Units.project().Paths, [&](llvm::StringRef Path) {
          return isWithin(Main.Path, Path);
        }))
      continue;
    if (const Site Use = findLegacyUse(Facts, Main.Id); Use.valid())
      Stale.try_emplace(
          Facts.Unit,
          Diagnostic{
              Linked.Tree.locate(Use), Code::LeftOut,
              "this file is excluded or ignored by git, and may not compile "
              "with the migrated code"});
  }
  return Stale;
}

} // namespace tex2obj
