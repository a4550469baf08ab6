#include "tool/inputs/Toolkit.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using llvm::sys::path::filename;
using llvm::sys::path::parent_path;

namespace tex2obj {
namespace {

constexpr unsigned OldestVersion = 11000;

/// The paths in \p Folder whose names start with \p Prefix, highest first.
std::vector<std::string> entriesNamed(StringRef Folder, StringRef Prefix) {
  std::vector<std::string> Paths;
  if (auto Entries = expectedToOptional(listFolder(Folder)))
    for (const FolderEntry &Entry : *Entries)
      if (StringRef(Entry.Name).starts_with(Prefix))
        Paths.push_back(joinPath(Folder, Entry.Name));
  sort(Paths,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Paths;
}

std::optional<std::string> findHeaders(StringRef Root) {
  std::vector<std::string> Folders = {joinPath(Root, "include")};
  for (const std::string &Target : entriesNamed(joinPath(Root, "targets"), ""))
    Folders.push_back(joinPath(Target, "include"));
  Folders.push_back(joinPath(Root, "usr/include"));
  // Debian's /usr/lib/cuda and /usr/lib/nvidia-cuda-toolkit use /usr/include.
  if (filename(parent_path(Root)) == "lib" && filename(Root).contains("cuda"))
    Folders.push_back(joinPath(Root, "../../include"));
  auto Found = find_if(Folders, holdsToolkitHeaders);
  if (Found == Folders.end())
    return std::nullopt;
  return resolvePath(*Found);
}

Expected<unsigned> readVersion(StringRef Headers) {
  std::string Path = joinPath(Headers, "cuda_runtime_api.h");
  Expected<std::string> Text = readFileUpTo(Path, 16 * MiB);
  if (!Text)
    return Text.takeError();
  SmallVector<StringRef, 2> Groups;
  unsigned Version = 0;
  if (!Regex("define[ \t]+CUDART_VERSION[ \t]+([0-9]+)")
           .match(*Text, &Groups) ||
      Groups[1].getAsInteger(10, Version))
    return createStringError("'" + Path + "' does not define CUDART_VERSION");
  return Version;
}

} // namespace

bool holdsToolkitHeaders(StringRef Folder) {
  return sys::fs::exists(joinPath(Folder, "cuda_runtime.h")) &&
         sys::fs::exists(joinPath(Folder, "driver_types.h"));
}

Expected<Toolkit> readToolkit(StringRef Root) {
  Toolkit Found{resolvePath(Root)};
  std::optional<std::string> Headers = findHeaders(Found.Root);
  if (!Headers)
    return createStringError("no CUDA headers in '" + Root +
                             "': include/cuda_runtime.h is missing");
  if (Error Failure = readVersion(*Headers).moveInto(Found.Version))
    return Failure;
  if (Found.Version < OldestVersion)
    return createStringError("'" + Root + "' holds CUDA " +
                             Twine(Found.Version / 1000) +
                             ", which is too old");
  // pip and conda ship this folder in a package of its own.
  if (!sys::fs::exists(joinPath(*Headers, "crt/host_defines.h")))
    return createStringError("the CUDA headers in '" + *Headers +
                             "' are incomplete: crt/host_defines.h is missing");
  Found.IncludeDirs = {*Headers};
  if (std::string Cccl = joinPath(*Headers, "cccl");
      sys::fs::is_directory(Cccl))
    Found.IncludeDirs.push_back(resolvePath(Cccl));
  return Found;
}

std::vector<std::string> toolkitCandidates() {
  std::vector<std::string> Roots;
  auto AddVariable = [&](StringRef Name) {
    if (auto Value = sys::Process::GetEnv(Name); Value && !Value->empty())
      Roots.push_back(*Value);
  };
  AddVariable("CUDA_PATH");
  AddVariable("CUDA_HOME");
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    for (const std::string &Program : {resolvePath(*Nvcc), *Nvcc})
      Roots.push_back(resolvePath("..", parent_path(Program)));
  AddVariable("CONDA_PREFIX");
  Roots.emplace_back("/usr/local/cuda");
  append_range(Roots, entriesNamed("/usr/local", "cuda-"));
  Roots.emplace_back("/opt/cuda");
  Roots.emplace_back("/usr");
  if (SmallString<128> Cache; sys::path::cache_directory(Cache))
    append_values(Roots, joinPath(Cache, "tex2obj/cuda"),
                  joinPath(Cache, "tex2obj/cuda-11.8"));
  return Roots;
}

Expected<Toolkit> findToolkit(StringRef CudaPath) {
  constexpr StringLiteral Advice =
      "; give --cuda-path the folder of CUDA 11.8, 12 or 13";
  if (!CudaPath.empty()) {
    Expected<Toolkit> Named = readToolkit(CudaPath);
    if (!Named)
      return createStringError(toString(Named.takeError()) + Advice);
    return Named;
  }
  for (const std::string &Root : toolkitCandidates())
    if (std::optional<Toolkit> Found = expectedToOptional(readToolkit(Root)))
      return *Found;
  return createStringError("found no CUDA headers through CUDA_PATH, "
                           "CUDA_HOME, nvcc or the usual folders" +
                           Advice +
                           ", or fetch one with tex2obj-get-legacy-cuda");
}

} // namespace tex2obj
