#include "tool/migrate/Checker.h"
#include "tool/migrate/CheckCoverage.h"
#include "tool/migrate/DistinctHandles.h"

namespace tex2obj {
namespace {

std::pair<ParseJob, size_t> digestOf(const UnitFacts &Facts,
                                     const EditedFiles &Files) {
  llvm::hash_code Hash = 0;
  for (const auto &[File, Branch] : Facts.Active)
    if (const auto Edited = Files.find(File);
        Branch == 0 && Edited != Files.end())
      Hash = llvm::hash_combine(Hash, File, hashName(Edited->second.Text));
  return {{Facts.Unit, Facts.Overrides}, Hash};
}

/// The names, in the edited text, of the functions that hold no edit, no
/// name that changes and no #include.
std::set<Site>
findUntouchedFunctions(const EditSet &Edits,
                       llvm::ArrayRef<NameOccurrence> Occurrences,
                       const EditedFiles &Files) {
  std::set<Site> Touched, Untouched;
  for (const Edit &Change : Edits.All)
    Touched.insert(Change.Where.Begin);
  for (const NameOccurrence &Occurrence : Occurrences)
    Touched.insert(Occurrence.Where);
  for (FileId Id = 0; Id < Edits.Tree.size(); ++Id)
    for (const IncludeDirective &Include : Edits.Tree[Id].Directives.Includes)
      if (!Include.AtFileScope)
        Touched.insert({Id, Include.Begin});
  const auto IsPlain = [](const Anchor &At) {
    return At.valid() && At.SpellingLoc.Begin == At.FileLoc;
  };
  Edits.forEach(
      &UnitFacts::Functions, [&](unsigned, const DeclaredFunction &Version) {
        for (const Signature &Declared : Version.Signatures) {
          const Site Name = Declared.Name.FileLoc,
                     Last = Declared.Where.Last.FileLoc;
          if (!Declared.IsDefinition || !IsPlain(Declared.Name) ||
              !IsPlain(Declared.Where.Last) || Name.File != Last.File)
            continue;
          if (const auto Next = Touched.lower_bound(Name);
              Next != Touched.end() && *Next <= Last)
            continue;
          const auto Edited = Files.find(Name.File);
          Untouched.insert(
              Edited == Files.end()
                  ? Name
                  : Site{Name.File, Edited->second.movedTo(Name.Offset)});
        }
      });
  return Untouched;
}

} // namespace

std::vector<Regression> Checker::sift(std::vector<const UnitFacts *> &Batch,
                                      const EditSet &Edits,
                                      const EditedFiles &Files,
                                      const Revision &Revised) {
  const std::vector<UnitFacts> Results = Pool.check(Batch, Revised);
  std::vector<Regression> All;
  for (const auto &[Before, After] :
       llvm::zip(std::exchange(Batch, {}), Results)) {
    const std::vector<Regression> Regressions =
        findRegressions(Edits, *Before, After, Files);
    llvm::append_range(All, Regressions);
    if (Regressions.empty())
      Passed.insert(digestOf(*Before, Files));
    else
      Batch.push_back(Before);
  }
  return All;
}

std::vector<Regression>
Checker::check(const EditSet &Edits, llvm::ArrayRef<NameOccurrence> Occurrences,
               llvm::ArrayRef<FileChange> SupportFiles) {
  // The real text goes first, since its errors read better.
  std::vector<Regression> Regressions =
      checkText(Edits, Occurrences, SupportFiles, [&](unsigned Parse) {
        return overloadsChangedFunction(Edits.Planned, Parse);
      });
  if (!Regressions.empty())
    return Regressions;
  return checkText(DistinctHandles(Edits).edits(), Occurrences, SupportFiles,
                   [](unsigned) { return true; });
}

std::vector<Regression>
Checker::checkText(const EditSet &Edits,
                   llvm::ArrayRef<NameOccurrence> Occurrences,
                   llvm::ArrayRef<FileChange> SupportFiles,
                   llvm::function_ref<bool(unsigned Parse)> IsWanted) {
  const EditedFiles Files = applyEdits(Edits.All, Edits.Tree);
  Revision Whole;
  for (const FileChange &Change : SupportFiles)
    Whole.Texts[Change.Path] = Change.After;
  for (const auto &[Id, Edited] : Files)
    Whole.Texts[Edits.Tree[Id].Path] = joinLaunchBrackets(Edited.Text);
  const Revision Quick{Whole.Texts,
                       findUntouchedFunctions(Edits, Occurrences, Files)};
  CheckCoverage Coverage =
      coverEdits(Edits, Occurrences, SupportFiles, IsWanted);
  if (Edits.Options.Shortcuts)
    Coverage.Repeating.clear();
  for (std::vector<const UnitFacts *> Batch :
       {Coverage.Covering, Coverage.Repeating}) {
    std::erase_if(Batch, [&](const UnitFacts *Facts) {
      return Passed.contains(digestOf(*Facts, Files));
    });
    sift(Batch, Edits, Files, Quick);
    // In broken code, skipping one function can uncover an error in another.
    std::vector<Regression> Regressions = sift(Batch, Edits, Files, Whole);
    std::erase_if(Regressions, [](const Regression &Regressed) {
      return Regressed.Suspects.empty();
    });
    if (!Regressions.empty())
      return Regressions;
  }
  return {};
}

} // namespace tex2obj
