#include "tool/verify/runner/Launcher.h"
#include "tool/verify/common/Folders.h"
#include "tool/verify/common/Records.h"
#include "tool/verify/common/Shim.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tex2obj::verifier {

/// The build's own libraries, whose recorded paths are void once a pack moves.
static Expected<std::vector<std::string>>
foldersWithLibraries(const std::string &Tree) {
  std::vector<std::string> Folders;
  if (Error Failure = forEachFile(Tree, [&](StringRef Name) {
        std::string Folder = Tree + "/" + sys::path::parent_path(Name).str();
        if ((Name.ends_with(".so") || Name.contains(".so.")) &&
            !is_contained(Folders, Folder))
          Folders.push_back(Folder);
        return Error::success();
      }))
    return Failure;
  return Folders;
}

static Error saveWrittenFiles(const std::string &Tree, const std::string &Built,
                              const std::string &To) {
  return forEachFile(Tree, [&](StringRef Name) -> Error {
    sys::fs::file_status Before, After;
    if (!sys::fs::status(Built + "/" + Name, Before) &&
        !sys::fs::status(Tree + "/" + Name, After) &&
        Before.getLastModificationTime() == After.getLastModificationTime())
      return Error::success();
    std::string Target = (To + "/" + Name).str();
    std::error_code Failure =
        sys::fs::create_directories(sys::path::parent_path(Target));
    if (!Failure)
      Failure = sys::fs::copy_file(Tree + "/" + Name, Target);
    return Failure ? createFileError(Target, Failure) : Error::success();
  });
}

static Error startClock(const std::string &Path) {
  return writeToOutput(Path, [](raw_ostream &Out) {
    decltype(SharedClock::Start) Now = time(nullptr);
    Out.write(reinterpret_cast<const char *>(&Now), sizeof Now);
    Out.write_zeros(sizeof(SharedClock) - sizeof Now);
    return Error::success();
  });
}

Expected<std::string> Launcher::operator()(Side Build, Plan Orders) {
  std::string Built = Pack + "/" + folderOf(Build).str();
  std::string Folder =
      formatv("{0}/{1}-{2}", Records, ++RunCount, folderOf(Build));
  Progress(formatv("run {0}: {1}", RunCount, folderOf(Build)).str());
  std::string Clock = Work.path() + "/clock";
  if (RunCount == 1)
    if (Error Failure = startClock(Clock))
      return Failure;
  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failure);
  Orders.CuptiPath = CuptiPath;
  if (Error Failure = writeText(Folder + "/plan", Orders))
    return Failure;
  std::ignore = sys::fs::remove_directories(Tree);
  if (Error Failure = Work.copyTree(Built, Tree))
    return Failure;
  Expected<std::vector<std::string>> Libraries = foldersWithLibraries(Tree);
  if (!Libraries)
    return Libraries.takeError();
  const bool IsCurrent =
      Build == Side::Current || (Build == Side::Migrated && How.AcrossToolkits);
  const std::string &Toolkit =
      IsCurrent ? How.CurrentToolkit : How.LegacyToolkit;
  if (IsCurrent)
    append_range(*Libraries, CurrentLibraries);
  else
    Libraries->push_back(Pack + "/lib");
  // LD_PRELOAD cannot hold a path with a space, so the shim is looked up.
  Libraries->push_back(Pack);

  std::map<std::string, std::string> Environment{
      {"CUDA_INJECTION64_PATH", Pack + "/" + TracerName.str()},
      {TraceFolderVariable, Folder},
      {"LD_LIBRARY_PATH", searchPath(*Libraries, "LD_LIBRARY_PATH")},
      {LibraryPathVariable, join(*Libraries, ":")},
      {"LD_AUDIT", searchPath({Pack + "/" + ShimName.str()}, "LD_AUDIT")},
      {"LD_PRELOAD", searchPath({ShimName.str()}, "LD_PRELOAD")},
      {ClockVariable, Clock},
      // AddressSanitizer wants to be loaded before the shim.
      {"ASAN_OPTIONS",
       searchPath({"verify_asan_link_order=0"}, "ASAN_OPTIONS")},
      // The tracer reads a kernel's code before its first launch.
      {"CUDA_MODULE_LOADING", "EAGER"},
      // malloc then returns zeros, as device allocations do, so that
      // unset members that reach the device are the same on both sides.
      {"GLIBC_TUNABLES",
       searchPath({"glibc.malloc.perturb=255", "glibc.malloc.tcache_count=0"},
                  "GLIBC_TUNABLES")}};
  // PyCUDA and others run the nvcc that they find.
  if (sys::fs::can_execute(Toolkit + "/bin/nvcc")) {
    Environment["PATH"] = searchPath({Toolkit + "/bin"}, "PATH");
    for (const char *Name : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"})
      Environment[Name] = Toolkit;
  }
  Expected<int> Status = Work.run({.Arguments = {"sh", "-c", How.RunCommand},
                                   .Folder = Tree,
                                   .Environment = Environment,
                                   .Output = Folder + "/stdout",
                                   .Errors = Folder + "/stderr",
                                   .TimeoutSeconds = How.TimeoutSeconds});
  if (!Status)
    return Status.takeError();
  if (Error Failure = writeToOutput(Folder + "/status", [&](raw_ostream &Out) {
        Out << *Status << '\n';
        return Error::success();
      }))
    return Failure;
  if (Error Failure = saveWrittenFiles(Tree, Built, Folder + "/files"))
    return Failure;
  return Folder;
}

} // namespace tex2obj::verifier
