#include "unittests/inputs/TempTree.h"
#include "tool/inputs/Paths.h"
#include <filesystem>
#include <fstream>

using namespace llvm;
namespace stdfs = std::filesystem;

namespace tex2obj {

TempTree::TempTree() : PreviousFolder(stdfs::current_path()) {
  SmallString<128> Folder;
  cantFail(errorCodeToError(sys::fs::createUniqueDirectory("tex2obj", Folder)));
  Top = resolvePath(Folder);
  stdfs::current_path(Top);
}

TempTree::~TempTree() {
  shell("chmod -R u+rwX .");
  stdfs::current_path(PreviousFolder);
  stdfs::remove_all(Top);
}

std::string TempTree::path(StringRef Name) const { return joinPath(Top, Name); }

std::vector<std::string>
TempTree::names(const std::vector<std::string> &Paths) const {
  std::vector<std::string> Names;
  Names.reserve(Paths.size());
  for (StringRef Path : Paths)
    Names.emplace_back(isWithin(Path, Top) ? relativeTo(Path, Top) : Path);
  return Names;
}

void TempTree::write(const std::string &Name, StringRef Bytes) {
  stdfs::create_directories(stdfs::absolute(Name).parent_path());
  EXPECT_TRUE(std::ofstream(Name) << std::string_view(Bytes)) << Name;
}

std::string TempTree::read(const std::string &Name) {
  return valueOf(readFileUpTo(Name, UINT64_MAX));
}

std::map<std::string, std::string>
TempTree::snapshot(const std::string &Folder) {
  std::map<std::string, std::string> Entries;
  for (const auto &Entry : stdfs::recursive_directory_iterator(Folder))
    Entries[Entry.path().lexically_relative(Folder)] =
        Entry.is_symlink()     ? "-> " + stdfs::read_symlink(Entry).string()
        : Entry.is_directory() ? "(folder)"
                               : read(Entry.path());
  return Entries;
}

void TempTree::shell(const std::string &Script) {
  std::string Command =
      "set -e; export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 "
      "GIT_AUTHOR_NAME=test GIT_COMMITTER_NAME=test EMAIL=test@example.com; " +
      Script;
  // NOLINTNEXTLINE(bugprone-command-processor): the scripts are the tests' own.
  EXPECT_EQ(std::system(Command.c_str()), 0) << Script;
}

void TempTree::writeToolkit(const std::string &IncludeDir, unsigned Version) {
  for (const char *Name :
       {"cuda_runtime.h", "driver_types.h", "crt/host_defines.h"})
    write(joinPath(IncludeDir, Name), "// Copyright NVIDIA Corporation\n");
  write(IncludeDir + "/cuda_runtime_api.h",
        "// NVIDIA\n#define CUDART_VERSION  " + std::to_string(Version) + "\n");
}

} // namespace tex2obj
