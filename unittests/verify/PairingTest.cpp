#include "unittests/verify/Simulation.h"
#include "gmock/gmock.h"

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::HasSubstr;

/// The port renames both kernels, allocates in another order and has a table of
/// its own. Its third launch of all, the second that samples, stores \p Last.
Program port(float Last, bool HasOwnKernel) {
  return [=](SimulatedRun &Run) {
    bool IsPort = Run.isMigrated();
    float *Table = IsPort ? Run.allocate<float>(3) : nullptr;
    auto *In = Run.allocate<float>(4), *Out = Run.allocate<float>(4);
    if (IsPort)
      std::swap(In, Out);
    if (IsPort && HasOwnKernel)
      Run.launchPlain("prepare", Table, [&] { *Table = 1; });
    Run.Geometry = 1;
    Run.launchPlain(IsPort ? "load" : "fill", In, [&] { *In = 5; });
    Run.Geometry = 2;
    for (float Value : {1.F, IsPort ? Last : 2})
      Run.launch(IsPort ? "_Z6smoothyPf" : Blur, Out, [&] { *Out = Value; });
  };
}

TEST(Pairing, TellsARightPortFromAWrongOne) {
  for (bool HasOwnKernel : {false, true}) {
    Judged Right = simulate(port(2, HasOwnKernel), portSettings());
    EXPECT_EQ(Right.Exit, 0) << Right.Text;
    EXPECT_THAT(simulate(port(3, HasOwnKernel), portSettings()).Text,
                HasSubstr("difference: memory differs after launch 2 (blur)\n  "
                          "allocation 2"));
  }
}

TEST(Pairing, WatchesOnlyTheInstancesThatReadAReference) {
  Judged Result = simulate([](SimulatedRun &Run) {
    auto *Out = Run.allocate<float>(1);
    Run.launchPlain("_Z4blurILb0EEvPf", Out, [&] { *Out = Run.Number; });
    Run.launch("_Z4blurILb1EEvPf", Out, [&] { *Out = -1; });
  });
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_THAT(Result.Text, HasSubstr("blur: 1 launch, covered"));
}

TEST(Pairing, FollowsTwoKernelsThatBecameOne) {
  Judged Result = simulate(
      [](SimulatedRun &Run) {
        auto *Out = Run.allocate<float>(1);
        Run.launchPlain(Run.isMigrated() ? "either" : "plain", Out,
                        [&] { *Out = 1; });
        Run.launch(Run.isMigrated() ? "either" : Blur, Out, [&] { *Out = 2; });
      },
      portSettings());
  EXPECT_EQ(Result.Exit, 0) << Result.Text;
}

TEST(Pairing, APortThatFusesLaunchesIsJudgedByItsOutputAlone) {
  auto Fused = [](const char *Printed) {
    return simulate(
        [=](SimulatedRun &Run) {
          auto *Out = Run.allocate<float>(1);
          Run.Output = Run.isMigrated() ? Printed : "2";
          if (Run.isMigrated())
            return Run.launch("both", Out, [&] { *Out = 2; });
          for (int Launch = 0; Launch < 2; ++Launch)
            Run.launch(Blur, Out, [&] { ++*Out; });
        },
        portSettings());
  };
  EXPECT_EQ(Fused("2").Exit, 3);
  EXPECT_THAT(Fused("2").Text, HasSubstr("only launch for launch"));
  EXPECT_EQ(Fused("3").Exit, 1);
}

TEST(Pairing, APortThatFusesLaunchesUnderTheOldNameIsNotBlamed) {
  Judged Result = simulate(
      [](SimulatedRun &Run) {
        auto *Out = Run.allocate<float>(1);
        for (int Launch = Run.isMigrated(); Launch < 2; ++Launch)
          Run.launch(Blur, Out, [&] { *Out += 1 + Run.isMigrated(); });
      },
      portSettings());
  EXPECT_EQ(Result.Exit, 3) << Result.Text;
}

TEST(Pairing, ResultsInEachOthersBuffersAreNeverEquivalent) {
  Program Main = [](SimulatedRun &Run) {
    auto *First = Run.allocate<float>(1), *Second = Run.allocate<float>(1);
    if (Run.isMigrated())
      std::swap(First, Second);
    Run.launch(Blur, First,
               [&] { std::tie(*First, *Second) = std::pair(1, 2); });
  };
  EXPECT_EQ(simulate(Main).Exit, 1);
  EXPECT_EQ(simulate(Main, portSettings()).Exit, 3);
}

TEST(Pairing, APortThatPostponesWorkToAKernelOfItsOwnIsNotBlamed) {
  Judged Result = simulate(
      [](SimulatedRun &Run) {
        auto *Out = Run.allocate<float>(1);
        Run.launch(Blur, Out, [&] { *Out = Run.isMigrated() ? 1 : 2; });
        if (Run.isMigrated())
          Run.launchPlain("twice", Out, [&] { *Out *= 2; });
      },
      portSettings());
  EXPECT_EQ(Result.Exit, 3) << Result.Text;
}

} // namespace
} // namespace tex2obj::verifier
