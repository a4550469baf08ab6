#include "tool/verify/common/Folders.h"

using namespace llvm;

namespace tex2obj::verifier {

std::vector<std::string> libraryFolders(StringRef Toolkit) {
  std::vector<std::string> Folders;
  if (Toolkit.empty() || Toolkit == "/usr")
    return Folders;
  for (StringRef Below : {"/lib64", "/targets/x86_64-linux/lib",
                          "/targets/sbsa-linux/lib", "/extras/CUPTI/lib64"})
    if (sys::fs::is_directory(Toolkit + Below))
      Folders.push_back((Toolkit + Below).str());
  return Folders;
}

Error forEachFile(StringRef Root, function_ref<Error(StringRef)> Visit) {
  if (!sys::fs::exists(Root))
    return Error::success();
  // Listed first, since a visit may move or remove the file.
  std::vector<std::string> Names;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           Entry(Root, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (Entry->type() == sys::fs::file_type::regular_file)
      Names.push_back(Entry->path().substr(Root.size() + 1));
  if (Failure)
    return createFileError(Root, Failure);
  sort(Names);
  for (StringRef Name : Names)
    if (Error Trouble = Visit(Name))
      return Trouble;
  return Error::success();
}

} // namespace tex2obj::verifier
