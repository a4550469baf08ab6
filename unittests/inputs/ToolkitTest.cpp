#include "tool/inputs/Toolkit.h"
#include "unittests/inputs/TempTree.h"

using namespace testing;

namespace tex2obj {
namespace {

class Toolkits : public TempTree {
protected:
  ~Toolkits() override {
    for (const auto &[Name, Value] : Saved)
      Value ? setenv(Name.c_str(), Value->c_str(), 1) : unsetenv(Name.c_str());
  }

  void point(const char *Variable, llvm::StringRef Folder) {
    const char *Old = getenv(Variable);
    Saved.try_emplace(Variable, Old ? std::optional(Old) : std::nullopt);
    setenv(Variable, path(Folder).c_str(), 1);
  }
  std::vector<std::string> headersOf(llvm::StringRef Root) {
    return names(valueOf(findToolkit(Root)).IncludeDirs);
  }

  std::map<std::string, std::optional<std::string>> Saved;
};

TEST_F(Toolkits, ReadsEachLayout) {
  writeToolkit("nvidia/include", 13000);
  write("nvidia/include/cccl/thrust/version.h");
  EXPECT_THAT(headersOf("nvidia"),
              ElementsAre("nvidia/include", "nvidia/include/cccl"));
  writeToolkit("conda/targets/x86_64-linux/include", 12090);
  write("conda/include/zlib.h");
  EXPECT_THAT(headersOf("conda"),
              ElementsAre("conda/targets/x86_64-linux/include"));
  writeToolkit("debian/usr/include", 11080);
  write("debian/usr/lib/cuda/version.txt");
  for (const char *Root : {"debian", "debian/usr", "debian/usr/lib/cuda"})
    EXPECT_THAT(headersOf(Root), ElementsAre("debian/usr/include"));
}

TEST_F(Toolkits, SearchesInOrder) {
  writeToolkit("path/include", 11080);
  writeToolkit("home/include", 12000);
  writeToolkit("tools/include", 13000);
  shell("mkdir bin tools/bin; install /dev/null tools/bin/nvcc;"
        "ln -s ../tools/bin/nvcc bin/nvcc");
  point("CUDA_PATH", "path");
  point("CUDA_HOME", "home");
  point("PATH", "bin");
  point("XDG_CACHE_HOME", "cache");
  EXPECT_EQ(valueOf(findToolkit("")).Version, 11080);
  EXPECT_EQ(valueOf(findToolkit("tools")).Version, 13000);
  point("CUDA_PATH", "uninstalled");
  EXPECT_EQ(valueOf(findToolkit("")).Version, 12000);
  point("CUDA_HOME", "uninstalled");
  EXPECT_EQ(valueOf(findToolkit("")).Root, path("tools"));
  const std::vector<std::string> Candidates = toolkitCandidates();
  EXPECT_THAT(
      llvm::ArrayRef(Candidates).take_back(2),
      ElementsAre(path("cache/tex2obj/cuda"), path("cache/tex2obj/cuda-11.8")));
}

TEST_F(Toolkits, NeverPassesOverANamedFolder) {
  writeToolkit("good/include", 13000);
  point("CUDA_PATH", "good");
  EXPECT_THAT(failure(findToolkit("none")),
              AllOf(HasSubstr("no CUDA headers"), HasSubstr("--cuda-path")));
  writeToolkit("old/include", 9020);
  EXPECT_THAT(failure(findToolkit("old")),
              HasSubstr("CUDA 9, which is too old"));
  shell("rm -r good/include/crt");
  EXPECT_THAT(failure(findToolkit("good")), HasSubstr("incomplete"));
}

} // namespace
} // namespace tex2obj
