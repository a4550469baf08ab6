#include "tool/verify/Trees.h"
#include "tool/inputs/Paths.h"
#include "tool/output/Copy.h"
#include "tool/output/Workspace.h"
#include "tool/scan/Units.h"
#include "tool/verify/Commit.h"

using namespace llvm;

namespace tex2obj::verifier {

/// The project in \p Root, which stands where \p Like has its root. It takes
/// the same PATHs where it has them all, and \p Like's compile database if it
/// has none.
static Expected<Project> loadCounterpart(const Project &Like,
                                         ProjectOptions Typed,
                                         const std::string &Root) {
  auto Moved = [&](const std::string &Path) {
    if (!isWithin(Path, Like.Root))
      return Path;
    return Path == Like.Root ? Root
                             : joinPath(Root, relativeTo(Path, Like.Root));
  };
  Typed.BuildDir.clear();
  Typed.Paths.clear();
  append_range(Typed.Paths, map_range(Like.Paths, Moved));
  if (!all_of(Typed.Paths,
              [](StringRef Path) { return sys::fs::exists(Path); }))
    Typed.Paths = {Root};
  Expected<Workspace> Opened =
      openWorkspace(Typed, Access::Read, [](StringRef) {});
  if (!Opened)
    return Opened.takeError();
  Project &Result = Opened->Input;
  // A copy's database names the files of the tree that it was copied from.
  if (none_of(Result.Commands, [&](const CompileCommand &Each) {
        return isWithin(Each.File, Root) && !isWithin(Each.File, Like.Root);
      })) {
    Result.Commands = Like.Commands;
    for (CompileCommand &Each : Result.Commands)
      Each.File = Moved(Each.File);
    erase_if(Result.Commands, [](const CompileCommand &Each) {
      return !sys::fs::exists(Each.File);
    });
  }
  return std::move(Result);
}

static Expected<Trees> againstFolder(const Project &Input,
                                     const ProjectOptions &Typed,
                                     StringRef Folder) {
  std::string Root = resolvePath(Folder);
  if (!sys::fs::is_directory(Root))
    return createStringError("--against: '" + Folder + "' is not a folder");
  if (isWithin(Root, Input.Root) || isWithin(Input.Root, Root))
    return createStringError("--against: the two trees must lie apart, and '" +
                             Root + "' overlaps '" + Input.Root + "'");
  Expected<Project> Other = loadCounterpart(Input, Typed, Root);
  if (!Other)
    return Other.takeError();
  return Trees{{Input}, {std::move(*Other)}};
}

static Expected<Trees> againstCommit(const Project &Input,
                                     const ProjectOptions &Typed,
                                     const VerifyOptions &Options,
                                     const std::string &Copy) {
  // From the working tree, so that data which git does not track is there too.
  if (Error Failure = Options.BuildCommand.empty()
                          ? writeCopy(Input, {}, Copy)
                          : writeCopy(Input.Root, {}, Copy))
    return Failure;
  if (Error Failure = revertToCommit(Input.Root, Options.Base, Copy))
    return createStringError("--base " + Options.Base + ": " +
                             toString(std::move(Failure)));
  Expected<Project> Old = loadCounterpart(Input, Typed, Copy);
  if (!Old)
    return Old.takeError();
  return Trees{{std::move(*Old)}, {Input}};
}

Expected<Trees> withGivenTree(const Project &Input, const ProjectOptions &Typed,
                              const VerifyOptions &Options,
                              const Scratch &Work) {
  return Options.Base.empty()
             ? againstFolder(Input, Typed, Options.Against)
             : againstCommit(Input, Typed, Options, Work.path() + "/base");
}

Expected<Trees> withOwnMigration(const Project &Input,
                                 const MigrationOptions &HowToMigrate) {
  Expected<Migration> Own = migrate(Input, HowToMigrate);
  if (!Own)
    return Own.takeError();
  return Trees{{Input}, {Input, Own->Changes}, std::move(*Own)};
}

std::vector<CompileCommand> unitsOf(const Project &Input, unsigned Jobs) {
  SourceTree Tree;
  // The compiler has the last word on a file that cannot be read.
  std::vector<Diagnostic> Unreadable;
  Tree.load(Input, Jobs, Unreadable);
  UnitList Units(Input, Tree);
  std::vector<CompileCommand> Commands;
  for (UnitId Id = 0; Id < Units.size(); ++Id) {
    const Unit &Each = Units[Id];
    if (!Each.FromDatabase && !Tree[Each.Main].Editable)
      continue;
    Commands.push_back({Tree[Each.Main].Path, Each.Lang, Each.Flags});
    append_range(Commands.back().Flags.IncludeDirs, Each.Includes.FoundDirs);
  }
  return Commands;
}

} // namespace tex2obj::verifier
