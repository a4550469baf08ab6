#include "tool/verify/runner/Machine.h"
#include "tool/inputs/Toolkit.h"
#include "tool/verify/common/Driver.h"
#include "tool/verify/common/Folders.h"
#include "llvm/ADT/StringExtras.h"
#include <dlfcn.h>

using namespace llvm;

namespace tex2obj::verifier {

Expected<std::string> findGpu() {
  Expected<Driver> Cuda = Driver::load();
  if (!Cuda)
    return Cuda.takeError();
  CUdevice First = 0;
  char Name[256] = "";
  CUresult Result = Cuda->cuInit(0);
  if (Result == CUDA_SUCCESS)
    Result = Cuda->cuDeviceGet(&First, 0);
  if (Result == CUDA_SUCCESS)
    Result = Cuda->cuDeviceGetName(Name, sizeof Name, First);
  if (Error Failure = Cuda->check(Result, "open a device"))
    return Failure;
  return Name;
}

std::vector<std::string> currentLibraryFolders(const Settings &How) {
  std::vector<std::string> Roots = toolkitCandidates();
  Roots.push_back(How.CurrentToolkit);
  std::vector<std::string> Folders;
  for (const std::string &Root : Roots)
    for (std::string &Folder : libraryFolders(Root))
      if (!is_contained(Folders, Folder))
        Folders.push_back(std::move(Folder));
  return Folders;
}

Expected<std::string> findCupti(ArrayRef<std::string> Folders) {
  std::vector<std::string> Prefixes;
  for (const std::string &Folder : Folders)
    Prefixes.push_back(Folder + "/");
  Prefixes.emplace_back();
  // The newest first: an older CUPTI may not know the GPU.
  for (StringRef Name : {"libcupti.so.13", "libcupti.so.12", "libcupti.so"})
    for (const std::string &Prefix : Prefixes)
      if (std::string Path = Prefix + Name.str();
          dlopen(Path.c_str(), RTLD_LAZY))
        return Path;
  return createStringError(
      "CUPTI, which comes with the CUDA toolkit, was not found\nset CUDA_PATH "
      "to the toolkit, or add the folder of libcupti.so to LD_LIBRARY_PATH\n"
      "looked in: " +
      (Folders.empty() ? "" : join(Folders, ", ") + ", and ") +
      "the loader's path");
}

} // namespace tex2obj::verifier
