#include "tool/verify/NvccCommands.h"
#include "tool/verify/common/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "gmock/gmock.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::ElementsAre;

/// The commands for the unit /project/src, typed in /project/include.
std::vector<std::string> commandsFor(const std::vector<std::string> &Flags,
                                     CompileFlags OfUnit = {}) {
  std::unique_ptr<Scratch> Copy = cantFail(Scratch::create());
  for (const char *Name : {"/src", "/include"})
    EXPECT_FALSE(sys::fs::create_directory(Copy->path() + Name));
  CompileCommand Units[] = {{"/project/src", Language::Cuda, std::move(OfUnit)},
                            {"/elsewhere/other.cu"}};
  NvccCommands Commands = nvccCommands({Units,
                                        Flags,
                                        "/project/include",
                                        {"/project", "/ported"},
                                        Copy->path(),
                                        "obj"});
  Commands.Compile.push_back(Commands.Link);
  std::vector<std::string> Lines;
  Lines.reserve(Commands.Compile.size());
  for (const std::vector<std::string> &Words : Commands.Compile)
    Lines.push_back(join(Words, " "));
  return Lines;
}

TEST(NvccCommands, PathsIntoTheProjectLeadIntoTheCopy) {
  EXPECT_THAT(
      commandsFor({"-I.,../../sdk", "--include-path", "/project/src", "-L=.."}),
      ElementsAre("-c ./src -o obj/1.o -x cu -I ./include,/sdk --include-path "
                  "./src -L ./",
                  "obj/1.o -I ./include,/sdk --include-path ./src -L ./ -o "
                  "tex2obj-program"));
}

TEST(NvccCommands, PathsIntoTheOtherTreeDoToo) {
  EXPECT_EQ(commandsFor({"-I/ported/include"}).front(),
            "-c ./src -o obj/1.o -x cu -I ./include");
}

TEST(NvccCommands, LibrariesGoToTheLinkAndTheLanguageToTheCompile) {
  EXPECT_THAT(commandsFor({"-x", "cu", "/sdk/libutil.a"}),
              ElementsAre("-c ./src -o obj/1.o -x cu",
                          "obj/1.o /sdk/libutil.a -o tex2obj-program"));
}

TEST(NvccCommands, AUnitKeepsItsOwnFlags) {
  EXPECT_EQ(commandsFor({"-DA"}, {.IncludeDirs = {"/project/include"},
                                  .Macros = {"-DB=1,2", "-DA"},
                                  .Standard = 2014})
                .front(),
            "-c ./src -o obj/1.o -I ./include -DB=1\\,2 -std=c++14 -x cu -DA");
}

} // namespace
} // namespace tex2obj::verifier
