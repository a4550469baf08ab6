#include "tool/inputs/CompileFlags.h"
#include "tool/inputs/Limits.h"
#include "unittests/inputs/TempTree.h"

using namespace testing;

namespace tex2obj {
namespace {

class Flags : public TempTree {
protected:
  CompileFlags nvcc(const std::vector<std::string> &Args) {
    return valueOf(parseNvccFlags(Args, Top));
  }
  std::string refusal(const std::vector<std::string> &Args) {
    return failure(parseNvccFlags(Args, Top));
  }
};

TEST_F(Flags, ReadsEverySpellingOfAValue) {
  EXPECT_THAT(names(nvcc({"-Ia", "-I", "b", "-I=c", "--include-path", "d,e",
                          "--include-path=f/../g/", "-I\"h i\"", "-I/j"})
                        .IncludeDirs),
              ElementsAre("a", "b", "c", "d", "e", "g", "h i", "/j"));
  EXPECT_THAT(names(nvcc({"-isystem=a", "-isystem", "b", "--system-include=c"})
                        .SystemIncludeDirs),
              ElementsAre("a", "b", "c"));
}

TEST_F(Flags, SplitsMacrosAtBareCommasOnly) {
  EXPECT_THAT(nvcc({"-DA=1,,B", "-DC=1\\,2", "-DD=\"x,y\"", "-DE=\\\"x\\\"",
                    "-DF(a,b)=a", "-DG=\"\\\",\"", "--undefine-macro", "A"})
                  .Macros,
              ElementsAre("-DA=1", "-DB", "-DC=1,2", "-DD=\"x,y\"", "-DE=\"x\"",
                          "-DF(a,b)=a", "-DG=\"\\\",\"", "-UA"));
}

TEST_F(Flags, ReadsWhatGoesToTheHostCompiler) {
  CompileFlags Read =
      nvcc({"-Xcompiler", "-DA -fPIC,-Ia", "-Xcompiler", ",\"-DB\",\"-g\"",
            "--compiler-options=-Wp\\,-DC", "-Xcompiler", "-include",
            "-Xcompiler", "p.h", "-Xcompiler=-std=gnu++0x"});
  EXPECT_THAT(Read.Macros, ElementsAre("-DA", "-DB", "-DC"));
  EXPECT_THAT(names(Read.IncludeDirs), ElementsAre("a"));
  EXPECT_THAT(Read.ForcedIncludes, ElementsAre("p.h"));
  EXPECT_EQ(Read.Standard, 2011);
  EXPECT_EQ(nvcc({"-std=c++14", "-Xcompiler", "-std=c++17"}).Standard, 2014);
}

TEST_F(Flags, SkipsOtherToolsFlags) {
  EXPECT_EQ(nvcc({"-Xptxas", "-DX", "-Xlinker", "-Ia", "-o", "-Ub", "-O3", "-c",
                  "a.cu", "--use_fast_math", "-ccbin", "g++", "-dlink"}),
            CompileFlags());
}

TEST_F(Flags, SkipsArchitectures) {
  EXPECT_EQ(nvcc({"-gencode", "arch=compute_35,code=\\\"sm_35,sm_37\\\"",
                  "--generate-code=arch=compute_90a,code=[sm_90a,lto_90]",
                  "-arch", "sm_13", "-arch=native"}),
            CompileFlags());
}

TEST_F(Flags, ReadsModes) {
  EXPECT_EQ(nvcc({"-dc"}).RelocatableDeviceCode, true);
  EXPECT_EQ(nvcc({"-rdc=true"}).RelocatableDeviceCode, true);
  EXPECT_EQ(nvcc({"-dc", "-rdc", "false"}).RelocatableDeviceCode, false);
  EXPECT_EQ(nvcc({"-x", "cu"}).ForcedLanguage, Language::Cuda);
  EXPECT_EQ(nvcc({"--std", "c++03"}).Standard, 2003);
  EXPECT_THAT(nvcc({"--default-stream", "per-thread"}).Macros,
              ElementsAre("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"));
}

TEST_F(Flags, FindsForcedIncludesOnTheIncludePath) {
  write("near.h");
  write("inc/near.h");
  write("inc/far.h");
  EXPECT_THAT(
      names(nvcc({"--pre-include", "near.h,far.h", "-Iinc"}).ForcedIncludes),
      ElementsAre("near.h", "inc/far.h"));
}

TEST_F(Flags, HostCompilersHaveNoLists) {
  write("more", "-DB");
  CompileFlags Read = valueOf(parseHostFlags(
      {"-DA=1,2", "@more", "-iquotea", "-std=c99", "-xcuda", "-Xclang",
       "-include-pch", "-Xclang", "p.pch", "--cuda-gpu-arch=sm_60"},
      Top));
  EXPECT_EQ(Read, (CompileFlags{.IncludeDirs = {path("a")},
                                .Macros = {"-DA=1,2", "-DB"},
                                .ForcedLanguage = Language::Cuda}));
}

TEST_F(Flags, NamesABadValue) {
  EXPECT_THAT(refusal({"-I"}), HasSubstr("'-I' needs a value"));
  EXPECT_THAT(refusal({"-D", "-Ia"}), HasSubstr("macro's name, not '-Ia'"));
  EXPECT_THAT(refusal({std::string("-DA\0B", 5)}), HasSubstr("zero byte"));
  EXPECT_THAT(refusal(std::vector<std::string>(MaxIncludeDirs + 1, "-Ia")),
              HasSubstr("'-I' more than 4096 times"));
  EXPECT_THAT(refusal({"-std=c++12"}), HasSubstr("not 'c++12'"));
  EXPECT_THAT(refusal({"-rdc=yes"}), HasSubstr("true or false"));
  EXPECT_THAT(refusal({"-x", "fortran"}), HasSubstr("c, c++ or cu"));
}

TEST_F(Flags, ExpandsOptionsFilesInPlaceFromTheWorkingFolder) {
  write("sub/outer", "\xEF\xBB\xBF-DB -I\"a b\"\r\n--options-file inner\r\n");
  write("sub/inner", "-DWRONG");
  write("inner", "-DC");
  CompileFlags Read = nvcc({"-DA", "-optf=sub/outer,inner", "-DD"});
  EXPECT_THAT(Read.Macros, ElementsAre("-DA", "-DB", "-DC", "-DC", "-DD"));
  EXPECT_THAT(names(Read.IncludeDirs), ElementsAre("a b"));
}

TEST_F(Flags, RefusesOptionsFilesThatCannotBeRead) {
  write("wide", llvm::StringRef("\xFF\xFE-\0D\0A\0", 8));
  shell("mkfifo pipe");
  EXPECT_THAT(refusal({"-optf", "gone"}), HasSubstr("No such file"));
  EXPECT_THAT(refusal({"-optf", "wide"}), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal({"-optf", "pipe"}), HasSubstr("not a regular file"));
}

TEST_F(Flags, NestsUpToTheLimit) {
  write("1", "-DA");
  for (unsigned I = 1; I <= MaxFlagNesting; ++I)
    write(std::to_string(I + 1), "-optf " + std::to_string(I));
  EXPECT_THAT(nvcc({"-optf", std::to_string(MaxFlagNesting)}).Macros,
              ElementsAre("-DA"));
  EXPECT_THAT(refusal({"-optf", std::to_string(MaxFlagNesting + 1)}),
              HasSubstr("nested more than 16"));
}

TEST_F(Flags, RefusesRunawayOptionsFiles) {
  write("self", "-optf self");
  EXPECT_THAT(refusal({"-optf", "self"}), HasSubstr("name itself"));
  write("0", "-DA");
  for (int I = 0; I < 15; ++I) {
    std::string Below = " -optf " + std::to_string(I);
    write(std::to_string(I + 1), Below + Below + Below + Below);
  }
  EXPECT_THAT(refusal({"-optf", "15"}), HasSubstr("limit of 256 files"));
  shell("truncate -s 1G huge");
  EXPECT_THAT(refusal({"-optf", "huge"}), HasSubstr("limit of 4 MiB"));
}

} // namespace
} // namespace tex2obj
