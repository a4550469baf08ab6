#include "tool/output/Copy.h"
#include "unittests/output/SampleTree.h"
#include <csignal>

using namespace testing;

namespace tex2obj {
namespace {

class Copy : public SampleTree {
protected:
  std::string copyTo(llvm::StringRef OutDir) {
    return failure(writeCopy(Root, Changes, OutDir));
  }
};

TEST_F(Copy, WritesTheMigratedTreeToANewOrEmptyFolder) {
  shell("mkdir empty");
  for (const char *OutDir : {"new/deep/", "empty", "p-beside"}) {
    EXPECT_EQ(copyTo(OutDir), "");
    EXPECT_EQ(snapshot(OutDir), Migrated);
  }
  EXPECT_EQ(snapshot("p"), Original);
}

TEST_F(Copy, LeavesOutGitBuildFoldersAndPipes) {
  shell("cd p; git init -q; mkfifo pipe; mkdir b; touch b/CMakeCache.txt");
  EXPECT_EQ(copyTo("out"), "");
  EXPECT_EQ(snapshot("out"), Migrated);
}

TEST_F(Copy, KeepsModesAndUnchangedFilesTimes) {
  shell("cd p; chmod 444 a.cu; chmod 700 sub; chmod 755 other/same.cu;"
        "touch -d @1000 other/same.cu");
  EXPECT_EQ(copyTo("out"), "");
  shell("cd out; stat -c %a a.cu sub other/same.cu > ../seen;"
        "stat -c %Y other/same.cu >> ../seen");
  EXPECT_EQ(read("seen"), "444\n700\n755\n1000\n");
}

TEST_F(Copy, LinksLeadIntoTheCopyOrWhereTheyDid) {
  write("data");
  shell(
      "cd p; ln -s a.cu near; ln -s near chain; ln -s \"$PWD/a.cu\" sub/whole;"
      "ln -s ../p/a.cu around; ln -s ../data far; ln -s loop loop");
  EXPECT_EQ(copyTo("deep/out"), "");
  std::map<std::string, std::string> Links = {
      {"near", "-> a.cu"},           {"chain", "-> near"},
      {"sub/whole", "-> ../a.cu"},   {"around", "-> a.cu"},
      {"far", "-> " + path("data")}, {"loop", "-> loop"}};
  EXPECT_THAT(snapshot("deep/out"), IsSupersetOf(Links));
}

TEST_F(Copy, NeverClobbersOrLandsInItsInput) {
  write("full/.hidden", "data");
  shell("ln -s p/sub link; ln -s p/new dangling");
  auto Before = snapshot(".");
  for (const char *OutDir : {"full", ".", "gone/../full"})
    EXPECT_THAT(copyTo(OutDir), HasSubstr("is not empty")) << OutDir;
  for (const char *OutDir :
       {"p", "p/out", "link/out", "full/../p/x/y", "gone/../link/out"})
    EXPECT_THAT(copyTo(OutDir), HasSubstr("inside the input")) << OutDir;
  EXPECT_THAT(copyTo("full/.hidden"), HasSubstr("Not a directory"));
  EXPECT_THAT(copyTo("dangling"), HasSubstr("File exists"));
  EXPECT_EQ(snapshot("."), Before);
}

TEST_F(Copy, TakesOnlyANamedFileAndTheHeadersBesideIt) {
  Project Input{.Root = path("p/sub"),
                .ReadOnlyFiles = {path("p/sub/c.h"), path("p/sub/d.cu")},
                .Paths = {path("p/sub/b.cu")}};
  write("p/sub/d.cu");
  EXPECT_EQ(failure(writeCopy(Input, Changes[1], "p/sub/out")), "");
  EXPECT_THAT(snapshot("p/sub/out"), ElementsAre(Pair("b.cu", Changes[1].After),
                                                 Pair("c.h", "same size\n")));
}

TEST_F(Copy, AFaultAtAnyStepLeavesNothing) {
  auto Work = [&] { return writeCopy(Root, Changes, "new/out"); };
  unsigned Steps = countSteps(Work);
  RecordProperty("steps", Steps);
  std::filesystem::remove_all("new");
  for (unsigned I = 0; I < Steps; ++I) {
    EXPECT_THAT(Child(Work, errorAt(I, ENOSPC)).wait().Message,
                HasSubstr("No space left"));
    EXPECT_EQ(Child(Work, signalAt(I, SIGINT)).wait().Signal, SIGINT);
    EXPECT_FALSE(std::filesystem::exists("new")) << I;
  }
}

} // namespace
} // namespace tex2obj
