#include "tool/verify/Toolkits.h"
#include "tool/inputs/Paths.h"
#include "tool/inputs/Toolkit.h"
#include "tool/verify/common/Folders.h"
#include "tool/verify/common/Process.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace tex2obj::verifier {

Expected<Toolkit> findLegacyToolkit(StringRef Named) {
  std::string Root = Named.str();
  if (Root.empty())
    Root = sys::Process::GetEnv("TEX2OBJ_LEGACY_CUDA").value_or("");
  if (Root.empty()) {
    SmallString<128> Cache;
    sys::path::cache_directory(Cache);
    if (Cache.empty() && sys::path::home_directory(Cache))
      sys::path::append(Cache, ".cache");
    Root = joinPath(Cache, "tex2obj/cuda-11.8");
  }
  constexpr StringRef Advice = "; run tex2obj-get-legacy-cuda, or name CUDA "
                               "11.8's folder with --legacy-cuda";
  if (!sys::fs::can_execute(Root + "/bin/nvcc"))
    return createStringError(
        "the original needs a toolkit with texture references, and '" + Root +
        "' has no bin/nvcc" + Advice);
  Expected<Toolkit> Found = readToolkit(Root);
  if (Found && Found->Version >= 12000)
    return createStringError("'" + Root + "' holds CUDA " +
                             Twine(Found->Version / 1000) +
                             ", which has no texture references" + Advice);
  return Found;
}

std::map<std::string, std::string> environmentFor(const Toolkit &Cuda) {
  std::map<std::string, std::string> Variables{
      {"PATH", searchPath({Cuda.Root + "/bin"}, "PATH")},
      {"CUDA_BIN_PATH", Cuda.Root + "/bin"}};
  // For `-lcudart`, and for the libcudart that a project's own library needs.
  for (const char *Name : {"LIBRARY_PATH", "LD_LIBRARY_PATH"})
    Variables[Name] = searchPath(libraryFolders(Cuda.Root), Name);
  for (const char *Name :
       {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_DIR", "CUDA_INSTALL_PATH",
        "CUDA_TOOLKIT_ROOT_DIR", "CUDAToolkit_ROOT"})
    Variables[Name] = Cuda.Root;
  for (const char *Name : {"NVCC", "CUDACXX"})
    Variables[Name] = Cuda.Root + "/bin/nvcc";
  // tex2obj-get-legacy-cuda links one that suits. FindCUDA would force `cc`.
  if (std::string Host = Cuda.Root + "/bin/g++"; sys::fs::can_execute(Host))
    Variables["CUDAHOSTCXX"] = Host;
  return Variables;
}

std::string nameOf(const Toolkit &Cuda) {
  return formatv("CUDA {0}.{1}", Cuda.Version / 1000, Cuda.Version % 1000 / 10);
}

} // namespace tex2obj::verifier
