#include "tool/output/Journal.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Paths.h"
#include "tool/output/File.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <set>

using namespace llvm;
using llvm::sys::path::parent_path;
namespace fs = llvm::sys::fs;

namespace tex2obj {
namespace {

Error createFile(StringRef Path, StringRef Bytes) {
  if (std::error_code Failure = fs::create_directories(parent_path(Path)))
    return createFileError(parent_path(Path), Failure);
  Expected<File> Opened = File::open(Path, O_WRONLY | O_CREAT | O_EXCL);
  return Opened ? Opened->replaceContents(Bytes) : Opened.takeError();
}

Expected<std::optional<std::string>> readIfPresent(StringRef Path) {
  if (fs::access(Path, fs::AccessMode::Exist) ==
      std::errc::no_such_file_or_directory)
    return std::nullopt;
  Expected<File> Opened = File::open(Path, O_RDONLY | O_NONBLOCK);
  if (!Opened)
    return Opened.takeError();
  return Opened->read();
}

/// Whether writing \p Change, or undoing it, can stop at \p Now.
bool isOnTheWay(const FileChange &Change,
                const std::optional<std::string> &Now) {
  StringRef After = Change.After;
  if (!Change.Before)
    return !Now || After.starts_with(*Now);
  StringRef Before = *Change.Before;
  if (!Now || Now->size() < std::min(Before.size(), After.size()))
    return false;
  auto Has = [&](StringRef Version, size_t I) {
    return I < Version.size() && Version[I] == (*Now)[I];
  };
  for (size_t I = 0; I < Now->size(); ++I)
    if (!Has(Before, I) && !Has(After, I))
      return false;
  return true;
}

Error restore(const FileChange &Change) {
  if (Change.Before) {
    Expected<File> Opened = File::open(Change.Path, O_WRONLY);
    return Opened ? Opened->replaceContents(*Change.Before)
                  : Opened.takeError();
  }
  if (std::error_code Failure = fs::remove(Change.Path))
    return createFileError(Change.Path, Failure);
  return syncFolder(parent_path(Change.Path));
}

} // namespace

Journal::Journal(StringRef Root)
    : Root(Root), Folder(joinPath(Root, JournalName)),
      Ready(joinPath(Folder, "ready")) {}

Error Journal::begin(ArrayRef<FileChange> Changes) const {
  if (std::error_code Failure =
          fs::create_directory(Folder, /*IgnoreExisting=*/false, fs::owner_all))
    return createFileError(Folder, Failure);
  Error Failure = record(Changes);
  // Even with `ready`, a record of changes that were never made is harmless.
  if (Failure)
    consumeError(discard());
  return Failure;
}

Error Journal::record(ArrayRef<FileChange> Changes) const {
  std::set<std::string> Folders = {Root};
  auto Keep = [&](StringRef Side, StringRef Path, StringRef Bytes) {
    std::string Copy = joinPath(joinPath(Folder, Side), relativeTo(Path, Root));
    StringRef Parent = parent_path(Copy);
    while (Folders.insert(Parent.str()).second)
      Parent = parent_path(Parent);
    return createFile(Copy, Bytes);
  };
  for (const FileChange &Change : Changes) {
    if (Change.Before)
      if (Error Failure = Keep("before", Change.Path, *Change.Before))
        return Failure;
    if (Error Failure = Keep("after", Change.Path, Change.After))
      return Failure;
  }
  for (const std::string &Written : Folders)
    if (Error Failure = syncFolder(Written))
      return Failure;
  if (Error Failure = createFile(Ready, ""))
    return Failure;
  return syncFolder(Folder);
}

Expected<std::vector<FileChange>> Journal::read() const {
  std::vector<FileChange> Changes;
  std::error_code Failure = fs::access(Ready, fs::AccessMode::Exist);
  if (Failure == std::errc::no_such_file_or_directory)
    return Changes;
  std::string Afters = joinPath(Folder, "after");
  for (fs::recursive_directory_iterator It(Afters, Failure, false), End;
       !Failure && It != End; It.increment(Failure)) {
    if (It->type() != fs::file_type::regular_file)
      continue;
    StringRef Name = relativeTo(It->path(), Afters);
    FileChange &Change = Changes.emplace_back(joinPath(Root, Name));
    // A journal could have come with the tree, from anyone.
    if (resolvePath(Change.Path) != Change.Path ||
        ("/" + Name.str()).find("/.git/") != std::string::npos)
      return createStringError("it names '" + Name +
                               "', which tex2obj would never change");
    std::optional<std::string> After;
    if (Error Unread =
            joinErrors(readIfPresent(It->path()).moveInto(After),
                       readIfPresent(joinPath(Folder + "/before", Name))
                           .moveInto(Change.Before)))
      return Unread;
    Change.After = After.value_or("");
  }
  if (Failure)
    return createFileError(Folder, Failure);
  return Changes;
}

Error Journal::discard() const {
  if (std::error_code Failure = fs::remove(Ready))
    return createFileError(Ready, Failure);
  // From here on nothing reads the copies, and the next run clears any left.
  consumeError(syncFolder(Folder));
  std::ignore = fs::remove_directories(Folder);
  return Error::success();
}

Error undoChanges(ArrayRef<FileChange> Changes) {
  std::vector<const FileChange *> Started;
  for (const FileChange &Change : Changes) {
    Expected<std::optional<std::string>> Now = readIfPresent(Change.Path);
    if (!Now)
      return Now.takeError();
    if (!isOnTheWay(Change, *Now))
      return createStringError("'" + Change.Path + "' has been edited since");
    if (*Now != Change.Before)
      Started.push_back(&Change);
  }
  for (const FileChange *Change : reverse(Started))
    if (Error Failure = restore(*Change))
      return Failure;
  return Error::success();
}

} // namespace tex2obj
