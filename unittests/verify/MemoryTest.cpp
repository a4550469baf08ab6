#include "unittests/verify/Simulation.h"
#include "gmock/gmock.h"
#include <cmath>
#include <numeric>

namespace tex2obj::verifier {
namespace {

using testing::HasSubstr;

/// Launch N adds 1 to value 3; the migrated one adds \p Wrong at \p Faulty.
Program counter(uint64_t Launches, uint64_t Faulty = 0, float Wrong = 2) {
  return [=](SimulatedRun &Run) {
    auto *Out = Run.allocate<float>(8);
    for (uint64_t Launch = 1; Launch <= Launches; ++Launch)
      Run.launch(Blur, Out, [&] {
        Out[3] += Run.isMigrated() && Launch == Faulty ? Wrong : 1;
      });
  };
}

/// One launch, which stores what \p Value gives.
template <typename T>
Program storing(llvm::StringRef Symbol, T (*Value)(const SimulatedRun &)) {
  return [=](SimulatedRun &Run) {
    T *Out = Run.allocate<T>(1);
    Run.launch(Symbol, Out, [&] { *Out = Value(Run); });
  };
}

Settings withTolerance(double Tolerance) {
  Settings How = blurSettings();
  How.Tolerance = Tolerance;
  return How;
}

TEST(Memory, EqualRunsTakeOneRound) {
  Judged Result = simulate(counter(5));
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_EQ(Result.Runs, 3U);
  EXPECT_EQ(
      Result.Text,
      "note: no current\n"
      "migrated kernels:\n"
      "  blur: 5 launches, covered\n"
      "verdict: equivalent (5 launches on a test; 1 of 1 migrated kernel; "
      "memory equal bit for bit)\n");
}

TEST(Memory, ExplainsTheFirstLaunchThatDiffers) {
  Judged Result = simulate(counter(5, 3, 1.5F));
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_EQ(Result.Runs, 6U);
  EXPECT_EQ(Result.Text,
            "difference: memory differs after launch 3 (blur)\n"
            "  allocation 1 (linear, 32 bytes): 1 of 8 f32 values, largest "
            "error 0.5\n"
            "  first at byte 12 (value 3): original 3, migrated 3.5\n"
            "  original image: clamp\n"
            "  migrated argument 2: wrap\n"
            "migrated kernels:\n"
            "  blur: 5 launches, covered\n"
            "verdict: different\n");
}

TEST(Memory, IsReadOnceBetweenLaunchesThatComeBackToBack) {
  Judged Result = simulate([](SimulatedRun &Run) {
    Run.IsBackToBack = true;
    auto *Out = Run.allocate<float>(256);
    for (int Launch = 1; Launch <= 9; ++Launch)
      Run.launch(Blur, Out, [&] {
        Out[0] = Run.isMigrated() && Launch == 4 ? 7 : Launch % 2;
      });
    EXPECT_EQ(Run.DigestedBytes, 10 * 1024U);
  });
  EXPECT_EQ(Result.fact("memory", "launch"), "4");
}

TEST(Memory, IsReadAgainWhereTheHostWritesByItself) {
  for (llvm::StringRef Kind : {"managed", "mapped"}) {
    Judged Result = simulate([&](SimulatedRun &Run) {
      Run.IsBackToBack = true;
      auto *Out = Run.allocate<float>(1);
      auto *Shared = Run.allocate<unsigned>(1, Kind);
      for (unsigned Stored : {1U, Run.Number, 0U}) {
        *Shared = Stored;
        Run.launch(Blur, Out, [&] { ++*Out; });
      }
    });
    EXPECT_EQ(Result.Exit, 0) << Result.Text;
    EXPECT_EQ(Result.Runs, 3U);
  }
}

TEST(Digest, IsTheSameHoweverTheWorkIsSharedOrAligned) {
  std::vector<uint64_t> Words(1000);
  std::iota(Words.begin(), Words.end(), 0);
  std::vector<char> Shifted(8001);
  std::memcpy(&Shifted[1], Words.data(), 8000);
  const Span Allocation{500, 600, 77777};
  auto Of = [&](const void *Start, uint64_t Threads) {
    Digest Sum;
    for (uint64_t Thread = 0; Thread < Threads; ++Thread)
      Sum += digestWords({reinterpret_cast<uint64_t>(Start), 7995}, Thread,
                         Threads, &Allocation, 1);
    return Sum;
  };
  Digest Expected;
  for (uint64_t Word : llvm::drop_begin(Words))
    Expected +=
        {mixWord(Word, Word), mixWord(relocate(Word, &Allocation, 1), Word)};
  for (uint64_t Threads : {1, 7, 2000}) {
    EXPECT_EQ(Of(Words.data(), Threads), Expected);
    EXPECT_EQ(Of(&Shifted[1], Threads), Expected);
  }
}

TEST(Memory, SaysByHowMuchTheOriginalVaries) {
  Judged Result = simulate(
      storing<float>(
          Blur, [](const SimulatedRun &Run) { return Run.Number * 0.25F; }),
      withTolerance(0.01));
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_THAT(
      Result.Text,
      HasSubstr(
          "allocation 1 after launch 1 (blur), in 1 f32 value by up to 0.5"));
}

TEST(Memory, CatchesAWriteThatOnlyOneSideMakes) {
  EXPECT_EQ(simulate(counter(3, 2, 0)).fact("memory", "launch"), "2");
}

TEST(Memory, CatchesAFaultThatTheNextLaunchOverwrites) {
  Judged Result = simulate([](SimulatedRun &Run) {
    auto *Out = Run.allocate<float>(1);
    Run.launch(Blur, Out, [&] { *Out = Run.isMigrated() ? 1 : 2; });
    Run.launch(Blur, Out, [&] { *Out = 3; });
  });
  EXPECT_EQ(Result.fact("memory", "launch"), "1");
}

TEST(Memory, FindsOneBitInManyBlocks) {
  Judged Result = simulate([](SimulatedRun &Run) {
    constexpr int Count = 1'000'001;
    int *Out = Run.allocate<int>(Count);
    Run.launch("_Z4blurPi", Out, [&] {
      std::iota(Out, Out + Count, 0);
      Out[Count - 1] ^= Run.isMigrated();
    });
  });
  EXPECT_EQ(Result.fact("memory", "offset"), "4000000");
  EXPECT_EQ(Result.fact("memory", "count"), "1");
  EXPECT_EQ(Result.fact("memory", "migrated"), "\"1000001\"");
}

TEST(Memory, SwappedValuesDiffer) {
  Judged Result = simulate([](SimulatedRun &Run) {
    auto *Out = Run.allocate<double>(2);
    Run.launch("_Z4blurPd", Out, [&] {
      Out[Run.isMigrated()] = 1;
      Out[!Run.isMigrated()] = 2;
    });
  });
  EXPECT_EQ(Result.fact("memory", "count"), "2");
}

TEST(Memory, TracesADifferenceInAnIntervalToItsLaunch) {
  Settings How = blurSettings();
  How.Every = 100;
  EXPECT_EQ(simulate(counter(1000, 437), How).fact("memory", "launch"), "437");
  EXPECT_EQ(simulate(counter(950, 950), How).fact("memory", "launch"), "950");
  EXPECT_THAT(simulate(counter(1000), How).Text,
              HasSubstr("at intervals: 10 comparisons"));
}

TEST(Memory, AnIntervalThatNeverEndedIsRunAgainLaunchByLaunch) {
  Settings How = blurSettings();
  How.Every = 100;
  Judged Result = simulate(
      [](SimulatedRun &Run) {
        Run.RunsExitHandlers = false;
        counter(150, 120)(Run);
      },
      How);
  EXPECT_EQ(Result.fact("memory", "launch"), "120");
}

TEST(Memory, IntervalsGrowByThemselves) {
  EXPECT_THAT(simulate(counter(49152)).Text,
              HasSubstr("at intervals: 32768 comparisons"));
  EXPECT_EQ(simulate(counter(20000, 17003)).fact("memory", "launch"), "17003");
}

TEST(Memory, AnIntervalEndsBeforeItsMemoryIsFreed) {
  Settings How = blurSettings();
  How.Every = 100;
  Judged Result = simulate(
      [](SimulatedRun &Run) {
        for (int Launch = 1; Launch <= 5; ++Launch) {
          auto *Out = Run.allocate<float>(1);
          Run.launch(Blur, Out,
                     [&] { *Out = 1 + (Launch == 4 && Run.isMigrated()); });
          Run.release(Out);
        }
      },
      How);
  EXPECT_EQ(Result.fact("memory", "region"), "\"allocation 4\"");
}

TEST(Memory, AnAllocationBetweenLaunchesShiftsNeitherNamesNorSteps) {
  Settings How = blurSettings();
  How.Every = 4;
  Judged Result = simulate(
      [](SimulatedRun &Run) {
        for (int Part = 0; Part < 3; ++Part) {
          counter(2)(Run);
          if (Run.isMigrated())
            Run.release(Run.allocate<char>(1));
        }
      },
      How);
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_EQ(Result.Runs, 3U);
}

struct Node {
  char Tag;
  float *Next;
  uint64_t Handle;
  const void *OnHost;
};

/// Everything in a Node but its tag and its target differs between the runs.
Program linking(int MigratedTarget) {
  return [=](SimulatedRun &Run) {
    static const char Host[64] = {};
    auto *Values = Run.allocate<float>(4);
    auto *Out = Run.allocate<Node>(1);
    std::fill_n(reinterpret_cast<char *>(Out), sizeof(Node), Run.Number);
    Run.launch("_Z4blurP4Node", Out, [&] {
      Out->Tag = 'n';
      Out->Next = Values + (Run.isMigrated() ? MigratedTarget : 1);
      Out->OnHost = Host + Run.Number;
    });
  };
}

TEST(Memory, PaddingHandlesAndPointersAreNoDifference) {
  EXPECT_EQ(simulate(linking(1)).Exit, 0);
}

TEST(Memory, APointerToAnotherElementIsOne) {
  EXPECT_EQ(simulate(linking(2)).fact("memory", "offset"), "8");
}

TEST(Memory, AHandleThatTheHostStoredIsNoDifference) {
  Judged Result = simulate([](SimulatedRun &Run) {
    auto *Out = Run.allocate<uint64_t>(2);
    Out[0] = Run.isMigrated();
    Run.launch(Blur, Out, [&] { Out[1] = 7; });
  });
  EXPECT_EQ(Result.Exit, 0);
}

TEST(Memory, AnAllocationOfAnotherSizeIsNamed) {
  Judged Result = simulate([](SimulatedRun &Run) {
    auto *Out = Run.allocate<float>(Run.isMigrated() ? 4 : 2);
    Run.launch(Blur, Out, [&] { Out[Run.isMigrated() ? 3 : 1] = 1; });
  });
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_THAT(Result.Text, HasSubstr("migrated: allocation 1 (linear, 16"));
}

TEST(Memory, AMissingLaunchIsADifference) {
  Judged Result = simulate(
      [](SimulatedRun &Run) { counter(Run.isMigrated() ? 2 : 3)(Run); });
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_EQ(Result.fact("launches", "launch"), "3");
}

TEST(Nondeterminism, IsNeitherAFaultNorProof) {
  Judged Result = simulate(
      storing<float>(Blur, [](auto &Run) -> float { return Run.Number; }));
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_EQ(Result.fact("nondeterministic", "first"),
            "\"allocation 1 after launch 1 (blur)\"");
}

TEST(Nondeterminism, OriginalsThatAgreeByChanceBlameNobody) {
  // Runs 1 and 3 agree, and so do 4 and 6, but not with each other.
  Judged Result = simulate(storing<float>(Blur, [](auto &Run) -> float {
    return Run.isMigrated() ? 9 : 1 + (Run.Number > 3);
  }));
  EXPECT_EQ(Result.Exit, 3);
}

TEST(Nondeterminism, ADifferenceThatDoesNotComeBackIsNotForgotten) {
  Judged Result = simulate(storing<float>(
      Blur, [](auto &Run) -> float { return 1 + (Run.Number == 2); }));
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_EQ(Result.fact("unstable", "count"), "1");
}

TEST(Nondeterminism, ALaunchThatOnceMatchedBlamesNobody) {
  // As with a race, which another launch shows in the original too.
  Judged Result = simulate([](SimulatedRun &Run) {
    auto *Early = Run.allocate<float>(1);
    auto *Late = Run.allocate<float>(1);
    Run.launch(Blur, Early,
               [&] { *Early = Run.isMigrated() && Run.Number > 3 ? 2 : 1; });
    Run.launch(Blur, Late, [&] { *Late = Run.Number; });
  });
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_EQ(Result.fact("unstable", "count"), "1");
}

TEST(Nondeterminism, DoesNotHideAFaultElsewhere) {
  Judged Result = simulate([](SimulatedRun &Run) {
    auto *Clock = Run.allocate<float>(1);
    Run.launch(Blur, Clock, [&] { *Clock = Run.Number; });
    counter(2, 2)(Run);
  });
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_EQ(Result.fact("memory", "launch"), "3");
  EXPECT_EQ(Result.Runs, 12U);
}

TEST(Nondeterminism, InTheNumberOfLaunches) {
  Judged Result = simulate([](SimulatedRun &Run) { counter(Run.Number)(Run); });
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_THAT(Result.Text, HasSubstr("nothing was compared from launch 2 on"));
}

TEST(Tolerance, AppearsInTheVerdict) {
  Judged Result = simulate(counter(1, 1, 1.0009765625F), withTolerance(1e-3));
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_THAT(Result.Text, HasSubstr("kernel; tolerance 0.001)"));
  EXPECT_EQ(Result.fact("tolerated", "largestError"), "0.0009765625");
}

TEST(Tolerance, HasAnEnd) {
  for (float Wrong : {1.002F, NAN, INFINITY})
    EXPECT_EQ(simulate(counter(1, 1, Wrong), withTolerance(1e-3)).Exit, 1);
}

TEST(Tolerance, DoesNotApplyToIntegers) {
  // As floats, these would be 1 and the next number up.
  Program Main = storing<int>(
      "_Z4blurPi", [](auto &Run) { return 0x3f800000 + Run.isMigrated(); });
  EXPECT_EQ(simulate(Main, withTolerance(1e-3)).Exit, 1);
}

TEST(Tolerance, CoversTheOriginalsOwnRounding) {
  Program Main = storing<double>(
      "_Z4blurPd", [](auto &Run) { return 1 + Run.Number * 1e-12; });
  EXPECT_EQ(simulate(Main, withTolerance(1e-9)).Exit, 0);
}

TEST(Tolerance, IsNoProofForValuesThatCouldNotBeKept) {
  Judged Result = simulate(counter(33'000, 1, 1.5F), [] {
    Settings How = withTolerance(0.5);
    How.Every = 1;
    return How;
  }());
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_THAT(Result.Text, HasSubstr("compared, from launch 32769"));
}

TEST(Streams, AFaultThatWaitingHidesIsCaught) {
  Judged Result = simulate([](SimulatedRun &Run) {
    Run.OnStream = true;
    counter(3, Run.IsSerialized ? 0 : 2)(Run);
  });
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_THAT(Result.Text, HasSubstr("when launches on streams overlap, memory "
                                     "differs after launches 1 to 3"));
}

TEST(Streams, LaunchesThatNoStepCoversAreNotProof) {
  Judged Result = simulate([](SimulatedRun &Run) {
    Run.OnStream = true;
    Run.RunsExitHandlers = false;
    counter(3)(Run);
  });
  EXPECT_EQ(Result.Exit, 3);
  EXPECT_EQ(Result.fact("unsettled", "overlapping"), "true");
}

TEST(Streams, AHandleCopiedBetweenLaunchesIsNoDifference) {
  Judged Result = simulate([](SimulatedRun &Run) {
    Run.OnStream = true;
    auto *Functor = Run.allocate<uint64_t>(1);
    counter(1)(Run);
    *Functor = Run.isMigrated();
    counter(1)(Run);
  });
  EXPECT_EQ(Result.Exit, 0);
}

} // namespace
} // namespace tex2obj::verifier
