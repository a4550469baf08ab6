#include "tool/output/Workspace.h"
#include "tool/inputs/Paths.h"
#include "tool/output/HeldSignals.h"
#include "tool/output/Journal.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <set>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;
using llvm::sys::path::parent_path;
namespace fs = llvm::sys::fs;

namespace tex2obj {
namespace {

using Notifier = function_ref<void(StringRef)>;

/// Locks the folder itself: that leaves no file behind, and ends with the
/// process however it dies.
Expected<File> lockFolder(StringRef Folder, int Kind, Notifier Notify) {
  Expected<File> Opened = File::open(Folder, O_RDONLY | O_DIRECTORY);
  if (!Opened || ::flock(Opened->descriptor(), Kind | LOCK_NB) == 0)
    return Opened;
  if (errno == EWOULDBLOCK)
    Notify(("waiting for another run in '" + Folder + "'").str());
  if (sys::RetryAfterSignal(-1, ::flock, Opened->descriptor(), Kind) != 0)
    return createStringError("cannot lock '" + Folder +
                             "': " + errnoAsErrorCode().message() +
                             "; use --diff or --out DIR");
  return Opened;
}

/// Adds \p Folder and every folder above it.
void addAncestry(StringRef Folder, std::set<std::string> &Folders) {
  while (!Folder.empty() && Folders.insert(Folder.str()).second)
    Folder = parent_path(Folder);
}

/// A writer owns its root and shares the folders above it, so two runs wait for
/// each other just when one tree holds the other. Locking from the top down
/// rules out deadlock.
Expected<std::vector<File>> lockTree(StringRef Root, Access Mode,
                                     Notifier Notify) {
  std::set<std::string> Folders;
  addAncestry(Root, Folders);
  std::vector<File> Locks;
  for (const std::string &Folder : Folders) {
    bool Owns = Mode == Access::Write && Folder == Root;
    Expected<File> Lock = lockFolder(Folder, Owns ? LOCK_EX : LOCK_SH, Notify);
    if (Lock)
      Locks.push_back(std::move(*Lock));
    else if (Owns)
      return Lock.takeError();
    else // Such as a /home that may be entered but not read.
      consumeError(Lock.takeError());
  }
  return Locks;
}

/// Whether a journal above \p Root is about files under it. Anyone can leave
/// one in a shared folder, so a stranger's is not believed.
bool reachesInto(const Journal &Record, StringRef Root) {
  fs::file_status Own, Tree;
  if (fs::status(Record.folder(), Own) || fs::status(Root, Tree) ||
      (Own.getUser() != ::geteuid() && Own.getUser() != Tree.getUser()))
    return false;
  auto Changes = expectedToOptional(Record.read());
  return Changes && any_of(*Changes, [&](const FileChange &Change) {
           return isWithin(Change.Path, Root);
         });
}

/// The roots of unfinished runs, which may have had a wider or narrower PATH.
std::vector<std::string> unfinishedRoots(const Project &Input) {
  std::set<std::string> Folders;
  addAncestry(Input.Root, Folders);
  for (const std::string &Path : Input.Files)
    addAncestry(parent_path(Path), Folders);
  std::vector<std::string> Roots;
  for (const std::string &Folder : Folders) {
    Journal Record(Folder);
    if (fs::get_file_type(Record.folder(), /*Follow=*/false) ==
            fs::file_type::directory_file &&
        (isWithin(Folder, Input.Root) || reachesInto(Record, Input.Root)))
      Roots.push_back(Folder);
  }
  return Roots;
}

Error checkFinished(StringRef Root, Notifier Notify) {
  // The run may still be alive, in a folder below ours.
  auto Lock = expectedToOptional(lockFolder(Root, LOCK_SH, Notify));
  Expected<std::vector<FileChange>> Changes = Journal(Root).read();
  if (Changes && Changes->empty())
    return Error::success();
  consumeError(Changes.takeError());
  return createStringError("a run was killed while it wrote to '" + Root +
                           "'; run tex2obj migrate there, without --diff or "
                           "--out, to undo its work and start again");
}

Error undoJournal(const Journal &Record, Notifier Notify) {
  // Runs in two subfolders may both have found it.
  auto Lock = expectedToOptional(lockFolder(Record.folder(), LOCK_EX, Notify));
  Expected<std::vector<FileChange>> Changes = Record.read();
  if (!Changes)
    return Changes.takeError();
  HeldSignals Signals;
  if (Error Failure = undoChanges(*Changes))
    return Failure;
  if (!Changes->empty())
    Notify("undid the work of a run that was killed in '" +
           parent_path(Record.folder()).str() + "'");
  return Record.discard();
}

Error recover(StringRef Root, Notifier Notify) {
  Journal Record(Root);
  if (Error Failure = undoJournal(Record, Notify))
    return createStringError("cannot undo the work of a run that was killed: " +
                             toString(std::move(Failure)) +
                             "\nThe originals are in '" + Record.folder() +
                             "/before'. Take what you need, then delete '" +
                             Record.folder() + "'");
  return Error::success();
}

} // namespace

Expected<Workspace> openWorkspace(const ProjectOptions &Options, Access Mode,
                                  Notifier Notify) {
  Expected<std::string> Root = findRoot(Options.Paths);
  if (!Root)
    return Root.takeError();
  Workspace Opened;
  if (Error Failure = lockTree(*Root, Mode, Notify).moveInto(Opened.Locks))
    return Failure;
  if (Error Failure = loadProject(Options).moveInto(Opened.Input))
    return Failure;

  std::vector<std::string> Unfinished = unfinishedRoots(Opened.Input);
  for (const std::string &Folder : Unfinished)
    if (Error Failure = Mode == Access::Write ? recover(Folder, Notify)
                                              : checkFinished(Folder, Notify))
      return Failure;
  // Files have come or gone since they were listed.
  if (!Unfinished.empty())
    if (Error Failure = loadProject(Options).moveInto(Opened.Input))
      return Failure;

  for (const std::string &Note : Opened.Input.Notes)
    Notify(Note);
  // A long verification, or a patch in a pager, should hold nobody up.
  if (Mode == Access::Read)
    Opened.Locks.clear();
  return Opened;
}

} // namespace tex2obj
