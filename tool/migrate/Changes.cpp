#include "tool/migrate/Changes.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

/// Adds a support file and its parts to \p Changes, unless they are there
/// already. Returns any other file that stands in the place of one.
FileId addSupportFile(const Draft &Out, const std::string &Path,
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
         !(Present || (Out.UpgradesHeaders && isOldHeader(*Before)))))
      return Existing;
  }
  if (!IsCurrent)
    Changes[Path] = {Path, Before, supportText(Name, Parts)};
  for (const StringRef Part : Parts)
    if (const FileId Other = addSupportFile(
            Out, joinPath(llvm::sys::path::parent_path(Path), Part), {}, Tree,
            Changes);
        Other != NoFile)
      return Other;
  return NoFile;
}

} // namespace

bool applyAndCheck(const Attempt &Current, llvm::ArrayRef<Sighting> Sightings,
                   SourceTree &Tree, Checker &Judge, Verdicts &Known,
                   Migration &Result) {
  const Draft &Out = *Current.Out;
  Result.Changes.clear();
  std::map<std::string, FileChange> SupportChanges;
  for (const auto &[Path, Parts] : Out.SupportFiles)
    if (const FileId InTheWay =
            addSupportFile(Out, Path, Parts, Tree, SupportChanges);
        InTheWay != NoFile) {
      const Refusal Why{
          {},
          Code::HeaderInTheWay,
          {InTheWay, 0},
          "this is not the support header that this version writes"};
      bool Learned = false;
      for (const Edit &Each : Out.Edits) {
        if (!Each.NeedsHeader ||
            Each.Fix.valid() !=
                (llvm::sys::path::filename(Path) == PropertiesPartName))
          continue;
        if (Each.Fix.valid())
          Known.dropFix(Each.Fix);
        else if (Each.Owner != None)
          Known.refuse(Out.Linked, Each.Owner, Why);
        Learned |= Each.Fix.valid() || Each.Owner != None;
      }
      if (Learned)
        return false;
      // Only an upgrade is left to need it, and half of one would be wrong.
      Result.Diagnostics.push_back(
          {Tree.locate(Why.Where), Why.Id, Why.Message});
      return true;
    }
  for (const auto &[Id, Edited] : applyEdits(Out.Edits, Tree))
    Result.Changes.push_back({Tree[Id].Path, Tree[Id].Text, Edited.Text});
  llvm::sort(Result.Changes, [](const FileChange &A, const FileChange &B) {
    return A.Path < B.Path;
  });
  const auto SupportFiles =
      llvm::to_vector<0>(llvm::make_second_range(SupportChanges));
  llvm::append_range(Result.Changes, SupportFiles);
  const std::vector<Regression> Found =
      Judge.check(Out, Sightings, SupportFiles);
  for (const Regression &Each : Found)
    Known.learn(Current, Each);
  return Found.empty();
}

} // namespace tex2obj
