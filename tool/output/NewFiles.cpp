#include "tool/output/NewFiles.h"
#include "tool/inputs/Git.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tex2obj {

static StringRef nameOfKind(const sys::fs::file_status &Status) {
  if (sys::fs::is_directory(Status))
    return "a folder";
  return sys::fs::is_symlink_file(Status) ? "a symbolic link" : "another file";
}

Error checkRoomForNewFiles(ArrayRef<FileChange> Changes) {
  for (const FileChange &Change : Changes)
    if (sys::fs::file_status Status;
        !Change.Before &&
        !sys::fs::status(Change.Path, Status, /*follow=*/false))
      return createStringError("cannot add '" + Change.Path +
                               "': " + nameOfKind(Status) +
                               " has that name; rename it, and run again");
  return Error::success();
}

std::vector<std::string> ignoredNewFiles(ArrayRef<FileChange> Changes) {
  std::vector<std::string> Ignored;
  for (const FileChange &Change : Changes) {
    if (Change.Before)
      continue;
    auto Git = expectedToOptional(
        GitRepository::around(sys::path::parent_path(Change.Path)));
    if (Git && *Git && (*Git)->ignores(Change.Path))
      Ignored.push_back(Change.Path);
  }
  return Ignored;
}

} // namespace tex2obj
