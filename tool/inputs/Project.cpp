#include "tool/inputs/Project.h"
#include "tool/inputs/Database.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Listing.h"
#include "tool/inputs/Paths.h"
#include "tool/inputs/Toolkit.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

namespace tex2obj {
namespace {

constexpr StringLiteral DatabaseName = "compile_commands.json";

Expected<std::vector<std::string>> resolvePaths(ArrayRef<std::string> Paths) {
  if (Paths.empty())
    return resolvePaths({"."});
  std::vector<std::string> Resolved;
  for (const std::string &Path : Paths) {
    SmallString<256> Real;
    if (std::error_code Failure = fs::real_path(Path, Real))
      return createFileError(Path, Failure);
    if (!fs::is_directory(Real) && !fs::is_regular_file(Real))
      return createStringError("'" + Path + "' is neither a file nor a folder");
    Resolved.emplace_back(Real);
  }
  return Resolved;
}

std::string commonFolder(ArrayRef<std::string> Paths) {
  StringRef Folder = Paths.front();
  if (!fs::is_directory(Folder))
    Folder = parent_path(Folder);
  for (StringRef Path : Paths)
    while (!isWithin(Path, Folder))
      Folder = parent_path(Folder);
  return Folder.str();
}

/// A build's flags often name its own toolkit, whose headers must not mix with
/// those of the toolkit in use.
void dropToolkitFolders(CompileFlags &Flags, StringRef Root) {
  auto IsToolkit = [&](StringRef Folder) {
    Folder.consume_back("/cccl");
    return !isWithin(Folder, Root) && holdsToolkitHeaders(Folder);
  };
  erase_if(Flags.IncludeDirs, IsToolkit);
  erase_if(Flags.SystemIncludeDirs, IsToolkit);
}

Error loadDatabase(const std::string &Path, Project &Out) {
  Expected<std::string> Text = readFileUpTo(Path, MaxDatabaseBytes);
  if (!Text)
    return Text.takeError();
  Expected<Database> Read = parseDatabase(*Text, parent_path(Path));
  if (!Read)
    return createStringError("'" + Path + "' is not a compile database: " +
                             toString(Read.takeError()));
  if (!Read->Skipped.empty())
    Out.Notes.push_back("skipped " + std::to_string(Read->Skipped.size()) +
                        " of the entries in '" + Path +
                        "'; the first: " + Read->Skipped.front());
  Out.Commands = std::move(Read->Commands);
  for (CompileCommand &Command : Out.Commands) {
    dropToolkitFolders(Command.Flags, Out.Root);
    appendFlags(Command.Flags, Out.Flags);
    Command.Lang = Command.Flags.ForcedLanguage.value_or(Command.Lang);
  }
  return Error::success();
}

Error loadNamedDatabase(StringRef BuildDir, Project &Out) {
  std::string Path = resolvePath(BuildDir);
  if (!fs::is_regular_file(Path))
    Path = joinPath(Path, DatabaseName);
  if (!fs::exists(Path))
    return createStringError(
        "no " + DatabaseName + " in '" + BuildDir +
        "'; configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or leave -p "
        "out");
  return loadDatabase(Path, Out);
}

/// The user did not ask for this one, so a broken one does not stop the run.
void loadNearbyDatabase(Project &Out) {
  for (const std::string &Folder : {Out.Root, joinPath(Out.Root, "build")}) {
    std::string Path = joinPath(Folder, DatabaseName);
    if (!fs::exists(Path))
      continue;
    Error Failure = loadDatabase(resolvePath(Path), Out);
    if (!Failure)
      return;
    Out.Notes.push_back(toString(std::move(Failure)) + "; going on without it");
  }
}

} // namespace

Expected<std::string> findRoot(ArrayRef<std::string> Paths) {
  Expected<std::vector<std::string>> Resolved = resolvePaths(Paths);
  if (!Resolved)
    return Resolved.takeError();
  return commonFolder(*Resolved);
}

Expected<Project> loadProject(const ProjectOptions &Options) {
  Expected<std::vector<std::string>> Paths = resolvePaths(Options.Paths);
  if (!Paths)
    return Paths.takeError();
  Project Out;
  Out.Paths = *Paths;
  Out.Root = commonFolder(*Paths);
  if (Error Failure = parseNvccFlags(Options.Flags, ".").moveInto(Out.Flags))
    return Failure;
  dropToolkitFolders(Out.Flags, Out.Root);
  for (const std::string &Path : *Paths)
    if (!fs::is_directory(Path) && !isSourceOrHeader(Path) &&
        !Out.Flags.ForcedLanguage)
      return createStringError("'" + Path +
                               "' is not named as a C, C++ or CUDA file; if it "
                               "is one, add '-- -x cu'");
  if (Error Failure = findToolkit(Options.CudaPath).moveInto(Out.Cuda))
    return Failure;
  if (Options.BuildDir.empty())
    loadNearbyDatabase(Out);
  else if (Error Failure = loadNamedDatabase(Options.BuildDir, Out))
    return Failure;
  if (Error Failure = listTree(Options.Excludes, Out))
    return Failure;
  return Out;
}

} // namespace tex2obj
