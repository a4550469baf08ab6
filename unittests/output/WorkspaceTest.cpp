#include "tool/output/Workspace.h"
#include "unittests/output/SampleTree.h"
#include <csignal>
#include <sys/wait.h>

using namespace testing;

namespace tex2obj {
namespace {

class Workspaces : public SampleTree {
protected:
  Workspaces() { writeToolkit("cuda/include", 13000); }

  llvm::Expected<Workspace> open(const std::string &Path,
                                 Access Mode = Access::Write) {
    return openWorkspace({.Paths = {Path}, .CudaPath = "cuda"}, Mode,
                         [&](llvm::StringRef Note) { Said += Note; });
  }

  /// Raises \p Signal once some files are written and others are not.
  static Fault halfway(int Signal) {
    return [=, Raised = false](const Step &) mutable {
      if (Raised || !std::filesystem::exists("p/tex2obj.h"))
        return 0;
      Raised = true;
      return raise(Signal);
    };
  }

  /// Starts a run on "p", and returns once it has stopped halfway.
  Child startWriter() {
    Child Writer(
        [&] {
          Workspace Locked = valueOf(open("p"));
          return migrate();
        },
        halfway(SIGSTOP));
    waitpid(Writer.id(), nullptr, WUNTRACED);
    return Writer;
  }

  std::string Said;
};

TEST_F(Workspaces, AKillAtAnyStepIsUndoneByTheNextRun) {
  unsigned Mixed = 0;
  for (unsigned I = 0, Steps = steps(); I < Steps; ++I, reset()) {
    EXPECT_EQ(migrateWith(signalAt(I, SIGKILL)).Signal, SIGKILL);
    Mixed += read("p/sub/b.cu") != Changes[1].Before &&
             read("p/a.cu") != Changes[0].After;
    EXPECT_EQ(failure(open("p")), "") << I;
    EXPECT_THAT(snapshot("p"), AnyOf(Original, Migrated)) << I;
  }
  EXPECT_GT(Mixed, 10);
}

TEST_F(Workspaces, AKillAtAnyStepOfUndoingIsUndoneToo) {
  auto Recover = [&] { return open("p").takeError(); };
  migrateWith(halfway(SIGKILL));
  unsigned Steps = countSteps(Recover);
  RecordProperty("steps", Steps);
  for (unsigned I = 0; I < Steps; ++I) {
    migrateWith(halfway(SIGKILL));
    EXPECT_EQ(Child(Recover, signalAt(I, SIGKILL)).wait().Signal, SIGKILL);
    EXPECT_EQ(failure(Recover()), "") << I;
    EXPECT_EQ(snapshot("p"), Original) << I;
  }
}

// On a copy-on-write file system even overwriting needs room.
TEST_F(Workspaces, WhatCouldNotBePutBackIsUndoneByTheNextRun) {
  unsigned Stuck = 0;
  for (unsigned I = 0, Steps = steps(); I < Steps; ++I, reset()) {
    Outcome Result = migrateWith([&](const Step &Next) {
      return Next.Number >= I && Next.WritesData ? ENOSPC : 0;
    });
    Stuck += llvm::StringRef(Result.Message).contains("The originals are in");
    EXPECT_EQ(failure(open("p")), "") << I;
    EXPECT_EQ(snapshot("p"), Result.Message.empty() ? Migrated : Original) << I;
  }
  EXPECT_GT(Stuck, 10);
}

TEST_F(Workspaces, UndoesFromAWiderOrNarrowerPathBeforeListing) {
  for (const char *Path : {".", "p", "p/sub", "p/a.cu"}) {
    Said.clear();
    migrateWith(halfway(SIGKILL));
    EXPECT_THAT(valueOf(open(Path)).Input.Files,
                Not(Contains(EndsWith("tex2obj.h"))));
    EXPECT_THAT(Said, HasSubstr("undid the work"));
    EXPECT_EQ(snapshot("p"), Original) << Path;
  }
}

TEST_F(Workspaces, LeavesAKilledRunAloneWhenReadingOrElsewhere) {
  migrateWith(halfway(SIGKILL));
  auto Left = snapshot("p");
  EXPECT_THAT(failure(open("p", Access::Read)), HasSubstr("a run was killed"));
  EXPECT_EQ(failure(open("p/other")), "");
  EXPECT_EQ(snapshot("p"), Left);
}

TEST_F(Workspaces, NeverUndoesOverALaterEdit) {
  migrateWith(halfway(SIGKILL));
  write("p/sub/b.cu", "the next day's work\n");
  auto Left = snapshot("p");
  EXPECT_THAT(failure(open("p")), HasSubstr("b.cu' has been edited since"));
  EXPECT_EQ(snapshot("p"), Left);
  EXPECT_EQ(read("p/.tex2obj-journal/before/sub/b.cu"), "grows\n");
}

TEST_F(Workspaces, NeverUndoesThroughALink) {
  migrateWith(halfway(SIGKILL));
  shell("mv p/sub moved; ln -s ../moved p/sub");
  EXPECT_THAT(failure(open("p")), HasSubstr("would never change"));
  EXPECT_EQ(read("moved/b.cu"), Changes[1].After);
}

TEST_F(Workspaces, WaitsForARunThatWritesTheSameTree) {
  for (Access Mode : {Access::Read, Access::Write}) {
    for (const char *Path : {".", "p", "p/sub"}) {
      reset();
      Child Writer = startWriter();
      bool Waited = false;
      EXPECT_EQ(
          failure(openWorkspace({.Paths = {Path}, .CudaPath = "cuda"}, Mode,
                                [&](llvm::StringRef Note) {
                                  Waited = Note.starts_with("waiting");
                                  kill(Writer.id(), SIGCONT);
                                })),
          "");
      EXPECT_TRUE(Waited) << Path;
      EXPECT_EQ(snapshot("p"), Migrated) << Path;
      kill(Writer.id(), SIGCONT);
      EXPECT_EQ(Writer.wait().Message, "");
    }
  }
}

TEST_F(Workspaces, RunsInSeparateFoldersDoNotWait) {
  Workspace First = valueOf(open("p/sub"));
  EXPECT_EQ(failure(open("p/other")), "");
  EXPECT_EQ(Said, "");
}

} // namespace
} // namespace tex2obj
