#include "unittests/verify/Simulation.h"
#include "gmock/gmock.h"
#include <cfloat>

using namespace llvm;

namespace tex2obj::verifier {
namespace {

using testing::HasSubstr;
using Values = std::vector<float>;

constexpr float JustOverOne = 1 + FLT_EPSILON;

void store(SimulatedRun &Run, const Values &Stored) {
  auto *Out = Run.allocate<float>(Stored.size());
  Run.launch(Blur, Out, [&] { copy(Stored, Out); });
}

/// One launch for each pair, which stores the original's or the migrated
/// values.
Program storing(const std::vector<std::pair<Values, Values>> &Launches,
                bool UsesAtomics = false) {
  return [=](SimulatedRun &Run) {
    Run.UsesAtomics = UsesAtomics;
    for (const auto &[Original, Migrated] : Launches)
      store(Run, Run.isMigrated() ? Migrated : Original);
  };
}

Settings tolerating(double Tolerance, Settings How = blurSettings()) {
  How.Tolerance = Tolerance;
  return How;
}

TEST(Tolerance, ScalesWithTheBuffer) {
  auto Exit = [](const Values &Original, const Values &Migrated) {
    return simulate(storing({{Original, Migrated}}), tolerating(1e-3)).Exit;
  };
  EXPECT_EQ(Exit({1e-5, 2e-5}, {0, 2e-5}), 1);
  // Most of these are what is left of sums that cancel.
  EXPECT_EQ(Exit({1e-4, 2e-4, 3e-4, 900, 1000}, {2e-4, 0, 1e-4, 900, 1000}), 0);
  EXPECT_EQ(Exit({1e-5, 2, 3}, {0, 2, 3}), 0);
  EXPECT_EQ(
      Exit({1, FLT_MAX, FLT_MAX, FLT_MAX}, {2, FLT_MAX, FLT_MAX, FLT_MAX}), 1);
}

TEST(Rounding, IsADifferenceWhereNothingExplainsIt) {
  EXPECT_EQ(simulate(storing({{{1}, {JustOverOne}}})).Exit, 1);
}

TEST(Rounding, AtomicsThatAreSteadyInEachBuildBlameNobody) {
  Judged Result = simulate(storing({{{1}, {JustOverOne}}}, true));
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_THAT(Result.Text, HasSubstr("atomics may add in another order"));
}

TEST(Rounding, AcrossToolkitsNamesAToleranceThatPasses) {
  Program Main = [](SimulatedRun &Run) {
    store(Run, {Run.isMigrated() ? JustOverOne : 1});
    Run.Output = Run.isMigrated() ? "sum 1.00000012\n" : "sum 1\n";
  };
  Judged Result = simulate(Main, portSettings(true));
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_THAT(Result.Text, HasSubstr("--tolerance 1e-06 would pass"));
  EXPECT_EQ(simulate(Main, tolerating(1e-6, portSettings(true))).Exit, 0);
  EXPECT_EQ(simulate(storing({{{1}, {1.001}}}), portSettings(true)).Exit, 1);
}

TEST(Rounding, DoesNotHideAFaultInTheSameOrALaterLaunch) {
  for (int Faulty : {1, 2}) {
    Judged Result = simulate([=](SimulatedRun &Run) {
      Run.UsesAtomics = true;
      for (int Launch : {1, 2})
        store(Run, {1 + Run.Number % 5 * FLT_EPSILON +
                    (Run.isMigrated() && Launch == Faulty)});
    });
    EXPECT_EQ(Result.Exit, 1);
    EXPECT_EQ(Result.fact("memory", "launch"), std::to_string(Faulty));
  }
}

TEST(Rounding, ThatComesAndGoesIsCoveredByATolerance) {
  Program Main = [](SimulatedRun &Run) {
    Run.UsesAtomics = true;
    for (unsigned Launch = 0; Launch < 40; ++Launch)
      store(Run, {Run.Number == Launch ? JustOverOne : 1});
  };
  EXPECT_EQ(simulate(Main).Exit, 3);
  EXPECT_EQ(simulate(Main, tolerating(1e-5)).Exit, 0);
}

TEST(Rounding, MayGrowFromLaunchToLaunch) {
  EXPECT_EQ(simulate(storing({{{1}, {1.00001}}, {{1}, {1.0005}}, {{1}, {1.02}}},
                             true))
                .Exit,
            3);
}

TEST(Rounding, MayTipAFewValuesAcrossAThreshold) {
  Values Ones(20, 1), Tipped = Ones;
  Tipped[3] = 2;
  Program Main = storing({{{1}, {JustOverOne}}, {Ones, Tipped}}, true);
  EXPECT_EQ(simulate(Main).Exit, 3);
  EXPECT_EQ(simulate(Main, tolerating(1e-6)).Exit, 1);
}

TEST(Rounding, ExcusesAHashInTheOutput) {
  Judged Result = simulate([](SimulatedRun &Run) {
    storing({{{1}, {JustOverOne}}}, true)(Run);
    Run.Output = Run.isMigrated() ? "3f800001\n" : "3f800000\n";
  });
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_EQ(Result.fact("output", "effect"), "\"inconclusive\"");
}

TEST(Rounding, InTheOutputAloneNeedsACauseAndAFraction) {
  auto Exit = [](const char *Original, const char *Migrated, bool UsesAtomics) {
    return simulate([=](SimulatedRun &Run) {
             storing({{{1}, {1}}}, UsesAtomics)(Run);
             Run.Output = Run.isMigrated() ? Migrated : Original;
           })
        .Exit;
  };
  EXPECT_EQ(Exit("0.12", "0.13", true), 3);
  EXPECT_EQ(Exit("1.23456e-07", "1.23459e-07", true), 3);
  EXPECT_EQ(Exit("0.12", "0.13", false), 1);
  EXPECT_EQ(Exit("0.12", "0.15", true), 1);
  EXPECT_EQ(Exit("0.12", "-0.12", true), 1);
  EXPECT_EQ(Exit("1000000", "1000001", true), 1);
}

TEST(Atomics, MayPutTheSameValuesInAnotherOrder) {
  EXPECT_EQ(simulate(storing({{{1, 2, 3}, {3, 1, 2}}}, true)).Exit, 3);
  EXPECT_EQ(simulate(storing({{{1, 2, 3}, {3, 1, 1}}}, true)).Exit, 1);
}

} // namespace
} // namespace tex2obj::verifier
