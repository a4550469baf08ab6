#include "tool/output/Copy.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Paths.h"
#include "tool/output/File.h"
#include "tool/output/HeldSignals.h"
#include "tool/output/NewFiles.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <filesystem>

using namespace llvm;
using llvm::sys::path::parent_path;
namespace stdfs = std::filesystem;

namespace tex2obj {
namespace {

/// Creates files and never replaces one, so it can take back all that it did.
class Copier {
public:
  Copier(StringRef Root, ArrayRef<std::string> Sources, StringRef OutDir)
      : Root(Root), Sources(Sources), Target(resolvePath(OutDir)) {}

  Error run(ArrayRef<FileChange> Changes) {
    Error Failure = copyAll(Changes);
    if (Failure)
      for (const std::string &Path : reverse(Created))
        std::ignore = sys::fs::remove(Path);
    return Failure;
  }

private:
  Error copyAll(ArrayRef<FileChange> Changes) {
    if (Error Failure = makeFolder(Target))
      return Failure;
    for (const FileChange &Change : Changes)
      if (Error Failure = writeChanged(Change))
        return Failure;
    for (const std::string &Source : Sources)
      if (Error Failure = copy(Source))
        return Failure;
    return Signals.check();
  }

  std::string destination(StringRef Path) const {
    return Path == Root ? Target : joinPath(Target, relativeTo(Path, Root));
  }

  Error makeFolder(StringRef Folder) {
    if (sys::fs::is_directory(Folder))
      return Error::success();
    if (Error Failure = makeFolder(parent_path(Folder)))
      return Failure;
    if (std::error_code Failure = sys::fs::create_directory(
            Folder, /*IgnoreExisting=*/false, sys::fs::all_all))
      return createFileError(Folder, Failure);
    Created.push_back(Folder.str());
    return Error::success();
  }

  Expected<File> createCopyOf(StringRef Path) {
    std::string To = destination(Path);
    if (Error Failure = makeFolder(parent_path(To)))
      return Failure;
    Expected<File> Opened = File::open(To, O_WRONLY | O_CREAT | O_EXCL);
    if (Opened)
      Created.push_back(To);
    return Opened;
  }

  Error writeChanged(const FileChange &Change) {
    if (!isWithin(Change.Path, Root))
      return createStringError("'" + Change.Path + "' lies outside the input");
    Expected<File> Out = createCopyOf(Change.Path);
    if (!Out)
      return Out.takeError();
    Done.insert(Change.Path);
    if (auto Mode = sys::fs::getPermissions(Change.Path))
      std::ignore = sys::fs::setPermissions(Out->descriptor(), *Mode);
    return Out->replaceContents(Change.After);
  }

  Error copy(const std::string &Path) {
    if (!Done.insert(Path).second)
      return Error::success();
    if (Error Interrupted = Signals.check())
      return Interrupted;
    sys::fs::file_status Status;
    if (std::error_code Failure = sys::fs::status(Path, Status, false))
      return createFileError(Path, Failure);
    if (sys::fs::is_directory(Status))
      return copyFolder(Path, Status);
    if (sys::fs::is_symlink_file(Status))
      return copyLink(Path);
    // Pipes, sockets and devices hold nothing to copy.
    return sys::fs::is_regular_file(Status) ? copyFile(Path, Status)
                                            : Error::success();
  }

  Error copyFolder(StringRef Folder, const sys::fs::file_status &Status) {
    Expected<std::vector<FolderEntry>> Entries = listFolder(Folder);
    if (!Entries)
      return Entries.takeError();
    std::string To = destination(Folder);
    if (Error Failure = makeFolder(To))
      return Failure;
    if (To != Target)
      std::ignore = sys::fs::setPermissions(To, Status.permissions() |
                                                    sys::fs::owner_all);
    for (const FolderEntry &Entry : *Entries) {
      std::string Path = joinPath(Folder, Entry.Name);
      // A copy of CMake's build folder would go on building the original.
      if (Entry.Name == ".git" || isCMakeBuildFolder(Path))
        continue;
      if (Error Failure = copy(Path))
        return Failure;
    }
    return Error::success();
  }

  /// Keeps the file's time, so that make rebuilds only what was migrated.
  Error copyFile(StringRef Path, const sys::fs::file_status &Status) {
    Expected<File> Out = createCopyOf(Path);
    if (!Out)
      return Out.takeError();
    int Descriptor = Out->descriptor();
    std::ignore = sys::fs::setPermissions(Descriptor, Status.permissions());
    if (std::error_code Failure = sys::fs::copy_file(Path, Descriptor))
      return createStringError("cannot copy '" + Path + "' to '" +
                               destination(Path) + "': " + Failure.message());
    std::ignore = sys::fs::setLastAccessAndModificationTime(
        Descriptor, Status.getLastModificationTime());
    return Error::success();
  }

  Error copyLink(const std::string &Link) {
    std::error_code Failure;
    stdfs::path Text = stdfs::read_symlink(Link, Failure);
    std::string To = destination(Link);
    if (!Failure)
      stdfs::create_symlink(retarget(Text, parent_path(Link)), To, Failure);
    if (Failure)
      return createFileError(To, Failure);
    Created.push_back(To);
    return Error::success();
  }

  /// The text that makes the copy of a link in \p Folder lead to the copy of
  /// its target, or to the same target if that is not copied.
  stdfs::path retarget(const stdfs::path &Text, StringRef Folder) const {
    std::string Resolved = resolvePath(Text.native(), Folder);
    if (none_of(Sources,
                [&](StringRef Source) { return isWithin(Resolved, Source); }))
      return Resolved;
    stdfs::path FromRoot =
        (relativeTo(Folder, Root).str() / Text).lexically_normal();
    if (Text.is_relative() && !isWithin(FromRoot.native(), ".."))
      return Text;
    return stdfs::path(Resolved).lexically_relative(Folder.str());
  }

  HeldSignals Signals;
  StringRef Root;
  ArrayRef<std::string> Sources;
  std::string Target;
  StringSet<> Done;
  std::vector<std::string> Created;
};

} // namespace

Error checkCopyTarget(const Project &Input, StringRef OutDir) {
  std::string Target = resolvePath(OutDir);
  for (const std::string &Source : Input.Paths)
    if (isWithin(Target, Source))
      return createStringError("the output folder '" + OutDir +
                               "' lies inside the input '" + Source +
                               "'; name one outside it");
  if (!sys::fs::exists(Target))
    return Error::success();
  Expected<std::vector<FolderEntry>> Entries = listFolder(Target);
  if (!Entries)
    return Entries.takeError();
  if (!Entries->empty())
    return createStringError("the output folder '" + OutDir +
                             "' is not empty; name a new or empty one");
  return Error::success();
}

Error writeCopy(StringRef Root, ArrayRef<FileChange> Changes,
                StringRef OutDir) {
  Project Whole{resolvePath(Root)};
  Whole.Paths = {Whole.Root};
  return writeCopy(Whole, Changes, OutDir);
}

Error writeCopy(const Project &Input, ArrayRef<FileChange> Changes,
                StringRef OutDir) {
  if (Error Failure = checkCopyTarget(Input, OutDir))
    return Failure;
  if (Error Failure = checkRoomForNewFiles(Changes))
    return Failure;
  StringSet<> BesideFiles;
  for (const std::string &Path : Input.Paths)
    if (!sys::fs::is_directory(Path))
      BesideFiles.insert(parent_path(Path));
  std::vector<std::string> Sources = Input.Paths;
  for (const std::string &Path : Input.ReadOnlyFiles)
    if (BesideFiles.contains(parent_path(Path)) && !languageOfSource(Path))
      Sources.push_back(Path);
  return Copier(Input.Root, Sources, OutDir).run(Changes);
}

} // namespace tex2obj
