#include "tool/output/InPlace.h"
#include "tool/inputs/Paths.h"
#include "tool/output/File.h"
#include "tool/output/GitGuard.h"
#include "tool/output/HardLinks.h"
#include "tool/output/HeldSignals.h"
#include "tool/output/Journal.h"
#include "tool/output/NewFiles.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>

using namespace llvm;
using llvm::sys::path::parent_path;
namespace fs = llvm::sys::fs;

namespace tex2obj {
namespace {

/// The system lets root write regardless, but the mark still says "don't".
Error checkNotReadOnly(StringRef Path) {
  ErrorOr<fs::perms> Mode = fs::getPermissions(Path);
  if (Mode && !(*Mode & fs::all_write))
    return createStringError(
        "'" + Path + "' is read-only; make it writable, or use --out DIR");
  return Error::success();
}

Error checkPlace(const FileChange &Change, StringRef Root) {
  if (!isWithin(Change.Path, Root) || resolvePath(Change.Path) != Change.Path)
    return createStringError("'" + Change.Path +
                             "' is a link or lies outside '" + Root + "'");
  return checkNotReadOnly(Change.Before ? StringRef(Change.Path)
                                        : parent_path(Change.Path));
}

/// Opens the file if it is still as it was read, or creates a new one.
Expected<File> openUnchanged(const FileChange &Change) {
  if (!Change.Before)
    return File::open(Change.Path, O_WRONLY | O_CREAT | O_EXCL);
  Expected<File> Opened = File::open(Change.Path, O_RDWR);
  if (!Opened)
    return Opened;
  Expected<std::string> Now = Opened->read();
  if (!Now)
    return Now.takeError();
  if (*Now != *Change.Before)
    return createStringError("'" + Change.Path +
                             "' was edited during the run; run tex2obj again");
  return Opened;
}

/// Finds what it can before anything is written.
Error checkWritable(StringRef Root, ArrayRef<FileChange> Changes) {
  if (Error Failure = checkRoomForNewFiles(Changes))
    return Failure;
  for (const FileChange &Change : Changes) {
    if (Error Failure = checkPlace(Change, Root))
      return Failure;
    if (Change.Before)
      if (Error Failure = openUnchanged(Change).takeError())
        return Failure;
  }
  return Error::success();
}

/// Writes into the files themselves and renames none over them, which keeps
/// their modes, owners, attributes and hard links. \p Started counts those that
/// may have changed.
Error writeAll(ArrayRef<FileChange> Changes, const HeldSignals &Signals,
               size_t &Started) {
  for (const FileChange &Change : Changes) {
    if (Error Interrupted = Signals.check())
      return Interrupted;
    Expected<File> Opened = openUnchanged(Change);
    if (!Opened)
      return Opened.takeError();
    ++Started;
    if (Error Failure = Opened->replaceContents(Change.After))
      return Failure;
    if (!Change.Before)
      if (Error Failure = syncFolder(parent_path(Change.Path)))
        return Failure;
  }
  return Signals.check();
}

Error nothingChanged(Error Cause) {
  return createStringError("nothing was changed: " +
                           toString(std::move(Cause)));
}

Error writeJournaled(StringRef Root, ArrayRef<FileChange> Changes) {
  HeldSignals Signals;
  Journal Record(Root);
  if (Error Failure = Record.begin(Changes))
    return nothingChanged(std::move(Failure));
  size_t Started = 0;
  Error Failure = writeAll(Changes, Signals, Started);
  if (!Failure)
    Failure = Record.discard();
  if (!Failure)
    return Failure;
  if (Error Stuck = undoChanges(Changes.take_front(Started)))
    return createStringError(
        toString(std::move(Failure)) +
        "\nThe files written so far could not be put back: " +
        toString(std::move(Stuck)) + "\nThe originals are in '" +
        Record.folder() +
        "/before'; run tex2obj migrate again to restore them");
  consumeError(Record.discard());
  return nothingChanged(std::move(Failure));
}

} // namespace

Error writeInPlace(StringRef Root, ArrayRef<FileChange> Changes,
                   UnsavedWork Policy) {
  if (Changes.empty())
    return Error::success();
  if (Error Failure = checkWritable(Root, Changes))
    return nothingChanged(std::move(Failure));
  if (Policy == UnsavedWork::Refuse)
    if (Error Failure = checkRestorable(Root, Changes))
      return Failure;
  Expected<std::vector<FileChange>> Merged = mergeHardLinks(Root, Changes);
  if (!Merged)
    return nothingChanged(Merged.takeError());
  // Files that shrink go last: undoing the others on a full disk needs no room.
  std::ranges::sort(*Merged, {}, [](const FileChange &Change) {
    return std::pair(Change.Before &&
                         Change.After.size() < Change.Before->size(),
                     StringRef(Change.Path));
  });
  return writeJournaled(Root, *Merged);
}

} // namespace tex2obj
