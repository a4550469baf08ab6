#include "tool/migrate/Checker.h"
#include "tool/migrate/DistinctHandles.h"

namespace tex2obj {
namespace {

/// The parses that read any of \p Files. A few that read them all come first:
/// if those fail, the plan changes and the rest need not run.
std::array<std::vector<const UnitFacts *>, 2>
planChecks(llvm::ArrayRef<UnitFacts> Parses, const EditedFiles &Files,
           llvm::function_ref<bool(unsigned Parse)> IsWanted) {
  std::array<std::vector<const UnitFacts *>, 2> Batches;
  std::set<std::pair<FileId, unsigned>> Covered;
  for (const auto &[Parse, Facts] : llvm::enumerate(Parses)) {
    if (!IsWanted(Parse))
      continue;
    bool IsAffected = false, CoversMore = false;
    for (const auto &Branch : Facts.Active)
      if (Files.contains(Branch.first)) {
        IsAffected = true;
        CoversMore |= Covered.insert(Branch).second;
      }
    if (IsAffected)
      Batches[CoversMore ? 0 : 1].push_back(&Facts);
  }
  return Batches;
}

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
/// sighting and no #include.
std::set<Site> findUntouchedFunctions(const Draft &Out,
                                      llvm::ArrayRef<Sighting> Sightings,
                                      const EditedFiles &Files) {
  std::set<Site> Touched, Untouched;
  for (const Edit &Each : Out.Edits)
    Touched.insert(Each.Where.Begin);
  for (const Sighting &Each : Sightings)
    Touched.insert(Each.Where);
  for (FileId Id = 0; Id < Out.Tree.size(); ++Id)
    for (const IncludeDirective &Each : Out.Tree[Id].Directives.Includes)
      if (!Each.AtFileScope)
        Touched.insert({Id, Each.Begin});
  const auto IsPlain = [](const Anchor &At) {
    return At.valid() && At.Written.Begin == At.Shown;
  };
  Out.forEach(&UnitFacts::Functions, [&](unsigned, const Function &Each) {
    for (const Signature &Declared : Each.Signatures) {
      const Site Name = Declared.Name.Shown, Last = Declared.Where.Last.Shown;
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
                                      const Draft &Out,
                                      const EditedFiles &Files,
                                      const Revision &Revised) {
  const std::vector<UnitFacts> Results = Pool.check(Batch, Revised);
  std::vector<Regression> All;
  for (const auto &[Before, After] :
       llvm::zip(std::exchange(Batch, {}), Results)) {
    const std::vector<Regression> Found =
        findRegressions(Out, *Before, After, Files);
    llvm::append_range(All, Found);
    if (Found.empty())
      Passed.insert(digestOf(*Before, Files));
    else
      Batch.push_back(Before);
  }
  return All;
}

std::vector<Regression>
Checker::check(const Draft &Out, llvm::ArrayRef<Sighting> Sightings,
               llvm::ArrayRef<FileChange> SupportFiles) {
  // The real text goes first, since its errors read better.
  std::vector<Regression> Found =
      checkText(Out, Sightings, SupportFiles, [&](unsigned Parse) {
        return overloadsChangedFunction(Out.Planned, Parse);
      });
  if (!Found.empty())
    return Found;
  return checkText(DistinctHandles(Out).draft(), Sightings, SupportFiles,
                   [](unsigned) { return true; });
}

std::vector<Regression>
Checker::checkText(const Draft &Out, llvm::ArrayRef<Sighting> Sightings,
                   llvm::ArrayRef<FileChange> SupportFiles,
                   llvm::function_ref<bool(unsigned Parse)> IsWanted) {
  const EditedFiles Files = applyEdits(Out.Edits, Out.Tree);
  Revision Whole;
  for (const FileChange &Each : SupportFiles)
    Whole.Texts[Each.Path] = Each.After;
  for (const auto &[Id, Edited] : Files)
    Whole.Texts[Out.Tree[Id].Path] = joinLaunchBrackets(Edited.Text);
  const Revision Quick{Whole.Texts,
                       findUntouchedFunctions(Out, Sightings, Files)};
  for (std::vector<const UnitFacts *> &Batch :
       planChecks(Out.Linked.Parses, Files, IsWanted)) {
    std::erase_if(Batch, [&](const UnitFacts *Each) {
      return Passed.contains(digestOf(*Each, Files));
    });
    sift(Batch, Out, Files, Quick);
    // In broken code, skipping one function can uncover an error in another.
    std::vector<Regression> Found = sift(Batch, Out, Files, Whole);
    std::erase_if(Found, [](const Regression &Each) {
      return Each.Suspects.empty() && Each.Fixes.empty();
    });
    if (!Found.empty())
      return Found;
  }
  return {};
}

} // namespace tex2obj
