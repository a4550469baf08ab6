#include "tool/output/File.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace tex2obj {

Expected<File> File::open(const Twine &Path, int Flags) {
  std::string Name = Path.str();
  int Descriptor = ::open(Name.c_str(), Flags | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (Descriptor < 0)
    return createFileError(Name, errnoAsErrorCode());
  return File(std::move(Name), Descriptor);
}

File::~File() {
  if (Descriptor >= 0)
    ::close(Descriptor);
}

Expected<std::string> File::read() const {
  SmallString<0> Bytes;
  if (Error Failure = sys::fs::readNativeFileToEOF(Descriptor, Bytes))
    return createFileError(Path, std::move(Failure));
  return std::string(Bytes);
}

Error File::replaceContents(StringRef Bytes) const {
  for (size_t Done = 0; Done < Bytes.size();) {
    StringRef Rest = Bytes.substr(Done);
    ssize_t Written = sys::RetryAfterSignal(-1, ::pwrite, Descriptor,
                                            Rest.data(), Rest.size(), Done);
    if (Written < 0)
      return createFileError(Path, errnoAsErrorCode());
    Done += Written;
  }
  if (::ftruncate(Descriptor, Bytes.size()) != 0)
    return createFileError(Path, errnoAsErrorCode());
  return sync();
}

Error File::sync() const {
  // EINVAL: the file system has no such notion.
  if (::fsync(Descriptor) != 0 && errno != EINVAL)
    return createFileError(Path, errnoAsErrorCode());
  return Error::success();
}

Error syncFolder(StringRef Folder) {
  Expected<File> Opened = File::open(Folder, O_RDONLY | O_DIRECTORY);
  return Opened ? Opened->sync() : Opened.takeError();
}

} // namespace tex2obj
