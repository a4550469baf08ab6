// The system calls that writing in place is built on.

#ifndef TEX2OBJ_OUTPUT_FILE_H
#define TEX2OBJ_OUTPUT_FILE_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>
#include <utility>

namespace tex2obj {

/// An open file or folder. Errors name its path.
class File {
public:
  /// \p Flags are those of open(2). A symbolic link is not followed.
  static llvm::Expected<File> open(const llvm::Twine &Path, int Flags);

  File(File &&Other) noexcept
      : Path(std::move(Other.Path)),
        Descriptor(std::exchange(Other.Descriptor, -1)) {}
  File &operator=(File &&Other) noexcept {
    std::swap(Path, Other.Path);
    std::swap(Descriptor, Other.Descriptor);
    return *this;
  }
  ~File();

  int descriptor() const { return Descriptor; }
  llvm::Expected<std::string> read() const;
  /// Writes over the old bytes and only then cuts off the rest, so that a full
  /// disk cannot keep them from being put back. Returns once they are on disk.
  llvm::Error replaceContents(llvm::StringRef Bytes) const;
  llvm::Error sync() const;

private:
  File(std::string Path, int Descriptor)
      : Path(std::move(Path)), Descriptor(Descriptor) {}

  std::string Path;
  int Descriptor;
};

/// Returns once the list of names in \p Folder is on disk.
llvm::Error syncFolder(llvm::StringRef Folder);

} // namespace tex2obj

#endif
