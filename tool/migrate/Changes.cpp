#include "tool/migrate/Changes.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

bool needs(const EditSet &Edits, const Edit &Change, StringRef SupportFile) {
  if (SupportFile == DriverHeaderName || SupportFile.ends_with(".py"))
    return Change.OwnedBy.isReference() &&
           Edits.Planned.References[Change.OwnedBy.reference()].IsFoundByName;
  return Change.NeedsHeader &&
         Change.OwnedBy.isFix() ==
             llvm::is_contained(StandaloneFiles, SupportFile);
}

/// Adds a support file and its parts to \p Changes, unless they are there
/// already. Returns any other file that stands in the place of one.
FileId addSupportFile(const EditSet &Edits, const std::string &Path,
                      SupportParts Parts, SourceTree &Tree,
                      std::map<std::string, FileChange> &Changes) {
  const StringRef Name = llvm::sys::path::filename(Path);
  const FileId Existing = Tree.open(Path);
  std::optional<std::string> Before;
  bool IsCurrent = false;
  if (Existing != NoFile) {
    Before = Tree[Existing].Text;
    const std::optional<SupportParts> Present =
        recognizeSupportFile(Name, *Before);
    if (Present)
      Parts.insert(Present->begin(), Present->end());
    IsCurrent = Present == Parts;
    if (!IsCurrent &&
        (!Tree[Existing].Editable ||
         !(Present || (Edits.UpgradesHeaders && isOldHeader(*Before)))))
      return Existing;
  }
  if (!IsCurrent)
    Changes[Path] = {Path, Before, supportText(Name, Parts)};
  for (const StringRef Part : Parts)
    if (const FileId Other = addSupportFile(
            Edits, joinPath(llvm::sys::path::parent_path(Path), Part), {}, Tree,
            Changes);
        Other != NoFile)
      return Other;
  return NoFile;
}

} // namespace

bool applyAndCheck(const Attempt &Current,
                   llvm::ArrayRef<NameOccurrence> Occurrences, SourceTree &Tree,
                   Checker &Judge, Constraints &Known, Migration &Result) {
  const EditSet &Edits = *Current.Edits;
  Result.Changes.clear();
  std::map<std::string, FileChange> SupportChanges;
  for (const auto &[Path, Parts] : Edits.SupportFiles)
    if (const FileId InTheWay =
            addSupportFile(Edits, Path, Parts, Tree, SupportChanges);
        InTheWay != NoFile) {
      const Refusal Why{
          {},
          Code::HeaderInTheWay,
          {InTheWay, 0},
          "this is not the support header that this version writes"};
      const size_t Before = Known.count();
      for (const Edit &Change : Edits.All) {
        if (!needs(Edits, Change, llvm::sys::path::filename(Path)))
          continue;
        if (Change.OwnedBy.isFix())
          Known.DroppedFixes.insert(Change.OwnedBy.fix());
        else if (Change.OwnedBy.hasGroup())
          Known.Refused.try_emplace(Edits.Linked.keyOf(Change.OwnedBy), Why);
      }
      if (Known.count() > Before)
        return false;
      // Only an upgrade is left to need it, and half of one would be wrong.
      Result.Diagnostics.push_back(
          {Tree.locate(Why.Where), Why.Id, Why.Message});
      return true;
    }
  for (const auto &[Id, Edited] : applyEdits(Edits.All, Tree))
    Result.Changes.push_back({Tree[Id].Path, Tree[Id].Text, Edited.Text});
  llvm::sort(Result.Changes, [](const FileChange &A, const FileChange &B) {
    return A.Path < B.Path;
  });
  const auto SupportFiles =
      llvm::to_vector<0>(llvm::make_second_range(SupportChanges));
  llvm::append_range(Result.Changes, SupportFiles);
  const std::vector<Regression> Regressions =
      Judge.check(Edits, Occurrences, SupportFiles);
  for (const Regression &Regressed : Regressions)
    learnFrom(Regressed, Edits.Planned, Known);
  return Regressions.empty();
}

} // namespace tex2obj
