#include "tool/output/HardLinks.h"
#include "llvm/Support/FileSystem.h"
#include <map>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace tex2obj {
namespace {

struct LinkedFile {
  const FileChange *Change;
  uint32_t NamesNotFound;
};
using LinkedFiles = std::map<fs::UniqueID, LinkedFile>;

void findNames(StringRef Root, LinkedFiles &Files) {
  std::error_code Unreadable;
  for (fs::recursive_directory_iterator It(Root, Unreadable, false), End;
       It != End; It.increment(Unreadable)) {
    fs::UniqueID Id;
    if (It->type() == fs::file_type::regular_file &&
        !fs::getUniqueID(It->path(), Id))
      if (auto Found = Files.find(Id); Found != Files.end())
        --Found->second.NamesNotFound;
  }
}

} // namespace

Expected<std::vector<FileChange>> mergeHardLinks(StringRef Root,
                                                 ArrayRef<FileChange> Changes) {
  std::vector<FileChange> Merged;
  LinkedFiles Files;
  for (const FileChange &Change : Changes) {
    fs::file_status Status;
    if (fs::status(Change.Path, Status) || Status.getLinkCount() < 2) {
      Merged.push_back(Change);
      continue;
    }
    auto [Known, IsFirst] =
        Files.try_emplace(Status.getUniqueID(), &Change, Status.getLinkCount());
    const FileChange &First = *Known->second.Change;
    if (IsFirst)
      Merged.push_back(Change);
    else if (First.After != Change.After)
      return createStringError(
          "'" + First.Path + "' and '" + Change.Path +
          "' are hard links to one file but need different edits; replace one "
          "with a copy, or use --out DIR");
  }
  if (!Files.empty())
    findNames(Root, Files);
  for (const auto &[Id, File] : Files)
    if (File.NamesNotFound != 0)
      return createStringError("'" + File.Change->Path +
                               "' has a hard link outside '" + Root +
                               "' that would change with it; replace the file "
                               "with a copy, or use --out DIR");
  return Merged;
}

} // namespace tex2obj
