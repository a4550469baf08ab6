#include "tool/verify/runner/Launcher.h"
#include "tool/verify/common/Folders.h"
#include "gmock/gmock.h"
#include <fstream>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::ElementsAre;

class Launching : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(sys::fs::create_directories(Pack + "/original"));
    ASSERT_FALSE(sys::fs::create_link(SHIM, Pack + "/" + ShimName));
    std::ofstream(Pack + "/original/input") << "given";
  }

  verifier::Run launch(const std::string &Command, uint64_t Seconds = 60) {
    How.RunCommand = Command;
    How.TimeoutSeconds = Seconds;
    return cantFail(verifier::Run::load(cantFail(Execute(Side::Original, {}))));
  }

  std::unique_ptr<Scratch> Work = cantFail(Scratch::create());
  std::string Pack = Work->path() + "/a $(pack) 'here'";
  Settings How{.Json = true};
  Launcher Execute{How, *Work, Pack, Work->path() + "/tree", Work->path()};
};

TEST_F(Launching, SavesStatusOutputAndWrittenFiles) {
  verifier::Run Result =
      launch("cat input; echo oops >&2; mkdir d; : >'d/a b'; exit 4");
  EXPECT_EQ(Result.Status, 4);
  EXPECT_EQ(Result.log(), "given\noops");
  std::vector<std::string> Written;
  cantFail(forEachFile(Result.Folder + "/files", [&](StringRef Name) {
    Written.emplace_back(Name);
    return Error::success();
  }));
  EXPECT_THAT(Written, ElementsAre("d/a b"));
}

TEST_F(Launching, StartsEachRunFromTheBuild) {
  launch("echo changed >input; : >extra");
  EXPECT_EQ(launch("ls; cat input").log(), "input\ngiven");
}

TEST_F(Launching, GivesEachRunTheSameClock) {
  std::string Wait =
      "perl -e '$start = time; $calls++, select undef, undef, undef, .01 "
      "while time == $start; print qq($start $calls)'";
  std::string First = launch(Wait).log();
  EXPECT_THAT(First, testing::MatchesRegex("[0-9]{10} [0-9]+"));
  EXPECT_EQ(launch(Wait).log(), First);
}

TEST_F(Launching, FindsTheBuildsLibrariesWhateverTheCommandSets) {
  std::ofstream(Pack + "/original/main.c")
      << "int answer(void);\nint main(void) { return answer(); }\n";
  std::ofstream(Pack + "/original/answer.c")
      << "int answer(void) { return 42; }\n";
  ASSERT_EQ(
      cantFail(Work->run({{"sh", "-c",
                           "mkdir lib && cc -shared answer.c -o "
                           "lib/libanswer.so && cc main.c -Llib -lanswer"},
                          Pack + "/original"})),
      0);
  verifier::Run Result = launch("LD_LIBRARY_PATH=/nowhere ./a.out");
  EXPECT_EQ(Result.Status, 42);
  EXPECT_EQ(Result.log(), "");
}

TEST_F(Launching, TellsACrashFromAHang) {
  EXPECT_EQ(launch("kill -SEGV $$").Status, 139);
  EXPECT_EQ(launch("sleep 600", 1).Status, TimedOut);
}

TEST_F(Launching, EndsWhatTheProgramLeavesRunning) {
  // Reading the pipe ends only once the sleeper, which holds it open, is gone.
  int Ends[2];
  ASSERT_EQ(pipe(Ends), 0);
  launch("sleep 600 &");
  close(Ends[1]);
  char Byte = 0;
  alarm(60);
  EXPECT_EQ(read(Ends[0], &Byte, 1), 0);
  alarm(0);
  close(Ends[0]);
}

} // namespace
} // namespace tex2obj::verifier
