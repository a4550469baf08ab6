#include "tool/migrate/Changes.h"

namespace tex2obj {
namespace {

using llvm::StringRef;

constexpr StringRef SupportHeader =
#include "tex2obj.h.inc"
    ;

bool equalButForLineEnds(std::string Text, StringRef Other) {
  std::erase(Text, '\r');
  return Text == Other;
}

/// Adds the support header to the changes, unless it is there already.
/// Someone else's file in its place refuses all that need it.
bool placeHeader(const Draft &Out, const std::string &Path, SourceTree &Tree,
                 Verdicts &Known, Migration &Result) {
  const FileId Existing = Tree.open(Path);
  if (Existing == NoFile)
    Result.Changes.push_back({Path, std::nullopt, SupportHeader.str()});
  if (Existing == NoFile ||
      equalButForLineEnds(Tree[Existing].Text, SupportHeader))
    return true;
  const Refusal Why{{},
                    Code::HeaderInTheWay,
                    {Existing, 0},
                    "this is not the support header that this version writes"};
  bool Refused = false;
  for (const Edit &Each : Out.Edits)
    if (Each.NeedsHeader && Each.Owner != None) {
      Known.refuse(Out.Linked, Each.Owner, Why);
      Refused = true;
    }
  if (!Refused)
    Result.Diagnostics.push_back({Tree.locate(Why.Where), Why.Id, Why.Message});
  return !Refused;
}

} // namespace

bool applyAndCheck(const Attempt &Current, llvm::ArrayRef<Sighting> Sightings,
                   SourceTree &Tree, Checker &Judge, Verdicts &Known,
                   Migration &Result) {
  const Draft &Out = *Current.Out;
  const EditedFiles Files = applyEdits(Out.Edits, Tree);
  Result.Changes.clear();
  for (const std::string &Path : Out.HeaderPaths)
    if (!placeHeader(Out, Path, Tree, Known, Result))
      return false;
  for (const auto &[Id, Edited] : Files)
    Result.Changes.push_back({Tree[Id].Path, Tree[Id].Text, Edited.Text});
  llvm::sort(Result.Changes, [](const FileChange &A, const FileChange &B) {
    return A.Path < B.Path;
  });
  const std::vector<Regression> Found =
      Judge.check(Out, Sightings, Files, Result.Changes);
  for (const Regression &Each : Found)
    Known.learn(Current, Each);
  return Found.empty();
}

} // namespace tex2obj
