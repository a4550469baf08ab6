// Words in build files that no longer serve: removed options and libraries, the
// paths of old toolkits, and lists of files that lack the support header.

#include "tool/buildfiles/Reviews.h"
#include "tool/model/Removals.h"
#include "tool/model/SupportFiles.h"
#include "llvm/Support/Path.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

bool isInForce(const BuildFile &File, StringRef Part) {
  return !File.isInMessage(Part) && !File.isInCondition(Part);
}

/// Each place where \p Word is not the start or the end of a longer one.
std::vector<StringRef> findWord(const BuildFile &File, StringRef Word) {
  const StringRef All = File.code();
  std::vector<StringRef> Places;
  for (size_t At = All.find(Word); At != StringRef::npos;
       At = All.find(Word, At + 1))
    if (const size_t End = At + Word.size();
        (At == 0 || !isWordCharacter(All[At - 1])) &&
        (End == All.size() || !isWordCharacter(All[End])) &&
        isInForce(File, All.substr(At)))
      Places.push_back(All.slice(At, End));
  return Places;
}

void reviewRemovedOptions(const BuildReview &Review, BuildFile &File) {
  for (const Removal &Row : Removals) {
    if (Row.Kind != Removal::Option && Row.Kind != Removal::Library)
      continue;
    // Another compiler may take an option of the same name.
    if (!File.code().contains_insensitive("cuda") &&
        !File.code().contains_insensitive("nvcc"))
      return;
    // With both, the build chooses by the machine.
    if (Row.Name == "-m32" && !findWord(File, "-m64").empty())
      continue;
    for (const StringRef Use : findWord(File, Row.Name)) {
      const bool HasReplacement = Row.Kind == Removal::Library;
      if (HasReplacement && Review.mayEdit() && Review.Options.FixRemovedApis) {
        File.replace(Use, Row.Replacement.str());
        continue;
      }
      const BuildStop Stop{"'" + Row.Name.str() + "' was removed",
                           (HasReplacement ? "link with " : "") +
                               Row.Replacement.str()};
      File.note(Use, Code::BuildChange, Stop.message(), Stop);
    }
  }
}

void noteToolkitPaths(BuildFile &File) {
  // The second kind is Visual Studio's `CUDA 8.0.props`.
  static const llvm::Regex Old(
      R"([/\]cuda(-|_|[/\]v?| )?([1-9]|1[012])\.[0-9])",
      llvm::Regex::IgnoreCase);
  const BuildStop Stop{"the path of an older toolkit is fixed",
                       "name CUDA 13's, or take it from the environment"};
  for (const StringRef Word : {"cuda", "CUDA"})
    for (const Match &Groups : File.findAll(Old, Word))
      if (isInForce(File, Groups[0]))
        File.note(Groups[0].drop_front(), Code::BuildChange, Stop.message(),
                  Stop);
}

/// Automake and Python ship only what is listed, and CMake installs only that.
bool listsFilesToShip(const BuildFile &File, StringRef Place) {
  const StringRef Name = path::filename(File.Path);
  if (File.Language != BuildFile::CMake)
    return Name == "Makefile.am" || Name == "MANIFEST.in";
  const StringRef Command =
      spanning(File.code(), Place).rsplit('(').first.rtrim();
  return Command.ends_with_insensitive("install");
}

void noteDistributionLists(const Migration &Result, BuildFile &File) {
  if (File.code().contains("tex2obj") ||
      llvm::none_of(Result.Changes,
                    [](const FileChange &Change) { return !Change.Before; }))
    return;
  const BuildStop Stop{"a list of files to distribute lacks the support header",
                       "add the new tex2obj*.h files to it"};
  for (const FileChange &Change : Result.Changes)
    if (Change.Before && !isSupportFile(Change.Path) &&
        StringRef(Change.After).count("tex2obj") >
            StringRef(*Change.Before).count("tex2obj"))
      for (const StringRef Place : findWord(File, path::filename(Change.Path)))
        if (listsFilesToShip(File, Place))
          return File.note(Place, Code::BuildChange, Stop.message(), Stop);
}

} // namespace

void reviewOptions(BuildReview &Review) {
  for (BuildFile &File : Review.Files) {
    reviewRemovedOptions(Review, File);
    noteToolkitPaths(File);
    noteDistributionLists(Review.Result, File);
  }
}

} // namespace tex2obj
