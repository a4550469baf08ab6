#include "tool/inputs/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace tex2obj {

std::string joinPath(StringRef Folder, StringRef Name) {
  SmallString<256> Path(Folder);
  sys::path::append(Path, Name);
  return std::string(Path);
}

std::string resolvePath(StringRef Path, StringRef WorkingDir) {
  SmallString<256> Whole(Path.starts_with("/") ? Path.str()
                                               : joinPath(WorkingDir, Path));
  std::ignore = fs::make_absolute(Whole);
  // No path this long exists, and trying each of its parents would be slow.
  StringRef Existing = Whole.size() < PATH_MAX ? Whole.str() : "";
  SmallString<256> Resolved;
  while (!Existing.empty() && fs::real_path(Existing, Resolved))
    Existing = sys::path::parent_path(Existing);
  if (StringRef Missing = Whole.substr(Existing.size()); !Missing.empty())
    sys::path::append(Resolved, Missing);
  // "missing/../link" exists only once the dots are gone.
  if (sys::path::remove_dots(Resolved, /*remove_dot_dot=*/true))
    return resolvePath(Resolved);
  return std::string(Resolved);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef relativeTo(StringRef Path, StringRef Folder) {
  return Path.substr(Folder.size()).ltrim('/');
}

Expected<std::string> readFileUpTo(StringRef Path, uint64_t MaxBytes) {
  fs::file_status Status;
  if (std::error_code Failure = fs::status(Path, Status))
    return createFileError(Path, Failure);
  if (!fs::is_regular_file(Status))
    return createStringError("'" + Path + "' is not a regular file");
  if (Status.getSize() > MaxBytes)
    return createStringError("'" + Path + "' is larger than the limit of " +
                             Twine(MaxBytes >> 20) + " MiB");
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Expected<std::vector<FolderEntry>> listFolder(StringRef Folder) {
  std::vector<FolderEntry> Entries;
  std::error_code Failure;
  for (fs::directory_iterator It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && It != End; It.increment(Failure))
    Entries.push_back({sys::path::filename(It->path()).str(), It->type()});
  if (Failure)
    return createFileError(Folder, Failure);
  sort(Entries, [](const FolderEntry &A, const FolderEntry &B) {
    return A.Name < B.Name;
  });
  return Entries;
}

} // namespace tex2obj
