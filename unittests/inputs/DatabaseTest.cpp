#include "tool/inputs/Database.h"
#include "unittests/inputs/TempTree.h"
#include "llvm/Support/JSON.h"

using namespace testing;

namespace tex2obj {
namespace {

class CompileDatabase : public TempTree {
protected:
  /// Creates each file, and lists it with its command.
  Database load(const std::vector<std::pair<std::string, std::string>> &Rows) {
    llvm::json::Array Entries;
    for (const auto &[File, Command] : Rows) {
      write(File);
      Entries.push_back(llvm::json::Object{
          {"directory", Top}, {"file", File}, {"command", Command}});
    }
    return parse(llvm::formatv("{0}", llvm::json::Value(std::move(Entries))));
  }
  Database parse(const std::string &Text) {
    return valueOf(parseDatabase(Text, Top));
  }
};

Matcher<CompileCommand> compiles(const std::string &Name, Language Lang,
                                 const std::vector<std::string> &Macros = {}) {
  return FieldsAre(EndsWith("/" + Name), Lang,
                   Field(&CompileFlags::Macros, Macros));
}

TEST_F(CompileDatabase, ReadsCMakesNvccEntry) {
  write("includes_CUDA.rsp", "-I\"my inc\" -isystem /sys");
  Database Read = load(
      {{"a.cpp", "/cuda/bin/nvcc -forward-unknown-to-host-compiler "
                 "-DS=\\\"x\\\" --options-file includes_CUDA.rsp -std=c++14 "
                 "\"--generate-code=arch=compute_52,code=[compute_52,sm_52]\" "
                 "-Xcompiler=-fPIC -x cu -rdc=true -c a.cpp -o a.o"}});
  ASSERT_THAT(Read.Commands, SizeIs(1));
  EXPECT_EQ(Read.Commands[0].Lang, Language::Cuda);
  EXPECT_EQ(Read.Commands[0].Flags, (CompileFlags{{path("my inc")},
                                                  {"/sys"},
                                                  {},
                                                  {"-DS=\"x\""},
                                                  2014,
                                                  true,
                                                  Language::Cuda}));
}

TEST_F(CompileDatabase, PrefersBearsArgumentsAndIgnoresOtherKeys) {
  write("src/a.cu");
  EXPECT_THAT(parse(R"([{"directory": "src", "file": "a.cu", "output": "a.o",
                         "arguments": ["nvcc", "-DA=x y"], "extra": [1],
                         "command": "nvcc -DB"}])")
                  .Commands,
              ElementsAre(compiles("src/a.cu", Language::Cuda, {"-DA=x y"})));
}

TEST_F(CompileDatabase, TellsCompilersApartBehindLaunchers) {
  EXPECT_THAT(load({{"f.cu", "ccache clang++ -DA=1,B"},
                    {"e.cu", "my-nvcc-wrapper -DA=1,B"},
                    {"d.cpp", "cmake -E time nvcc -DA=1,B"},
                    {"c.c", "env X=1 /bin/ccache g++ -DA=1,B"},
                    {"b.c", "distcc gcc"},
                    {"a.f90", "gfortran"}})
                  .Commands,
              ElementsAre(compiles("b.c", Language::C),
                          compiles("c.c", Language::Cxx, {"-DA=1,B"}),
                          compiles("d.cpp", Language::Cxx, {"-DA=1", "-DB"}),
                          compiles("e.cu", Language::Cuda, {"-DA=1", "-DB"}),
                          compiles("f.cu", Language::Cuda, {"-DA=1,B"})));
}

TEST_F(CompileDatabase, KeepsEachDistinctEntryOfAFile) {
  EXPECT_THAT(load({{"a.cu", "nvcc -DA -o static.o"},
                    {"./a.cu", "nvcc -DA -Xcompiler -fPIC -o shared.o"},
                    {"a.cu", "nvcc -DB"}})
                  .Commands,
              ElementsAre(compiles("a.cu", Language::Cuda, {"-DA"}),
                          compiles("a.cu", Language::Cuda, {"-DB"})));
}

TEST_F(CompileDatabase, DropsTheStepsThatNvccRuns) {
  Database Read = load({{"a.cu", "gcc -E -x c++ -D__NVCC__ a.cu"},
                        {"tmpxft_1_a.cudafe1.cpp", "gcc -c"}});
  EXPECT_THAT(Read.Commands, IsEmpty());
  EXPECT_THAT(Read.Skipped, IsEmpty());
}

TEST_F(CompileDatabase, SkipsStaleEntriesAndSaysWhy) {
  write("a.cu");
  Database Read = parse(R"([
    {"directory": ".", "file": "gone.cu", "command": "nvcc"},
    {"directory": ".", "file": "a.cu", "command": "nvcc -optf gone.rsp"},
    {"directory": ".", "file": "a.cu", "command": ""},
    {"directory": ".", "file": "a.cu", "command": "nvcc"}])");
  EXPECT_THAT(Read.Commands, ElementsAre(compiles("a.cu", Language::Cuda)));
  EXPECT_THAT(Read.Skipped,
              ElementsAre(HasSubstr("gone.cu' is gone"), HasSubstr("gone.rsp"),
                          HasSubstr("no command")));
}

TEST_F(CompileDatabase, RefusesOtherText) {
  EXPECT_THAT(failure(parseDatabase("[{\"file\": ", Top)), HasSubstr("EOF"));
  EXPECT_THAT(failure(parseDatabase("{}", Top)), HasSubstr("expected array"));
  EXPECT_THAT(failure(parseDatabase("[{}]", Top)), HasSubstr("[0].directory"));
  EXPECT_THAT(failure(parseDatabase(std::string(1 << 20, '['), Top)),
              HasSubstr("nested more than 16"));
}

} // namespace
} // namespace tex2obj
