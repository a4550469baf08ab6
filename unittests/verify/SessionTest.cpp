#include "tool/verify/common/Process.h"
#include "unittests/verify/Simulation.h"
#include "gmock/gmock.h"

namespace tex2obj::verifier {
namespace {

using testing::HasSubstr;
using testing::Not;

void launchOnce(SimulatedRun &Run, float Value = 1) {
  auto *Out = Run.allocate<float>(1);
  Run.launch(Blur, Out, [&] { *Out = Value; });
}

/// A program whose memory agrees, and which then does \p Rest.
Judged after(const Program &Rest, const Settings &How = blurSettings()) {
  return simulate(
      [&](SimulatedRun &Run) {
        launchOnce(Run);
        Rest(Run);
      },
      How);
}

Program printing(const char *Original, const char *Migrated) {
  return [=](SimulatedRun &Run) {
    Run.Output = Run.isMigrated() ? Migrated : Original;
  };
}

TEST(Output, NamesTheFirstLineThatDiffers) {
  Judged Result = after(printing("a\nsum 1\nb\n", "a\nsum 2\nc\n"));
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_THAT(Result.Text, HasSubstr("standard output differs at line 2\n"
                                     "  original: sum 1\n  migrated: sum 2\n"));
}

TEST(Output, AnExtraOrMissingLineDiffers) {
  EXPECT_EQ(after(printing("a\n", "a\nb\n")).fact("output", "line"), "2");
  EXPECT_EQ(after(printing("a\nb\n", "a\n")).fact("output", "line"), "2");
  EXPECT_EQ(after(printing("a\n", "a")).Exit, 1);
}

TEST(Output, IgnoredLinesAreDropped) {
  Settings How = blurSettings();
  How.Ignore = {"^[0-9]+ ms$"};
  Judged Result = after(printing("3 ms\r\na\n", "a\n1 ms\n2 ms\n"), How);
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_THAT(Result.Text, HasSubstr("1 --ignore pattern"));
  EXPECT_EQ(after(printing("3 ms\na\n", "1 ms\nb\n"), How).Exit, 1);
}

TEST(Output, ALineThatVariesIsReportedAndTheRestCompared) {
  auto Timed = [](const char *Migrated) {
    return after([=](SimulatedRun &Run) {
      Run.Output = std::to_string(Run.Number) + " ms\n" +
                   (Run.isMigrated() ? Migrated : "ok\n");
    });
  };
  EXPECT_EQ(Timed("ok\n").Exit, 0);
  EXPECT_EQ(Timed("ok\n").fact("nondeterministic-output", "count"), "1");
  EXPECT_EQ(Timed("bad\n").fact("output", "line"), "2");
}

TEST(Output, ATimingThatTwoOriginalsShareIsNoDifference) {
  EXPECT_EQ(after([](SimulatedRun &Run) {
              Run.Output = Run.Number % 2 ? "5 ms\n" : "6 ms\n";
            }).Exit,
            0);
}

TEST(Output, CannotSteerTheTerminal) {
  Judged Result = after(printing("\x1b[2J\n", "\xff\n"));
  EXPECT_THAT(Result.Text, HasSubstr("original: <U+001B>[2J"));
  EXPECT_THAT(Result.Text, HasSubstr("migrated: <FF>"));
}

TEST(Files, AreComparedByteForByte) {
  Settings How = blurSettings();
  How.Ignore = {"."};
  Judged Result = after(
      [](SimulatedRun &Run) {
        Run.writeFile("out/a b.pgm",
                      Run.isMigrated() ? "P5\n\1\2" : "P5\n\1\3");
      },
      How);
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_THAT(Result.Text, HasSubstr("out/a b.pgm differs from byte 4 on"));
}

TEST(Files, OneThatOnlyOneSideWritesDiffers) {
  Judged Result = after([](SimulatedRun &Run) {
    if (!Run.isMigrated())
      Run.writeFile("done", "");
  });
  EXPECT_THAT(Result.Text,
              HasSubstr("only the original program wrote the file done"));
}

Program ending(int Original, int Migrated) {
  return [=](SimulatedRun &Run) {
    Run.Output = "last words\n";
    Run.Status = Run.isMigrated() ? Migrated : Original;
  };
}

TEST(Health, ExitStatusesAreCompared) {
  EXPECT_EQ(after(ending(0, 1)).Exit, 1);
  EXPECT_EQ(after(ending(1, 1)).Exit, 3);
  EXPECT_THAT(after(ending(1, 1)).Text, HasSubstr("both programs fail with"));
  EXPECT_EQ(after([](SimulatedRun &Run) { Run.Status = Run.Number; }).Exit, 3);
  EXPECT_EQ(after([](SimulatedRun &Run) { Run.Status = Run.Number == 2; }).Exit,
            3);
}

TEST(Health, ACrashIsTheMigrationsOnlyIfTheOriginalRuns) {
  Judged Result = after(ending(0, 139));
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_EQ(Result.Text,
            "difference: the migrated program crashed with signal 11 "
            "(Segmentation fault) in or after launch 1 (blur)\n"
            "  | last words\nverdict: different\n");
  EXPECT_EQ(after(ending(139, 139)).Exit, 3);
}

TEST(Health, AHangHasItsOwnMessage) {
  EXPECT_THAT(after(ending(0, TimedOut)).Text,
              HasSubstr("migrated program did not end within 9 seconds"));
  EXPECT_EQ(after(ending(TimedOut, 0)).Exit, 3);
  EXPECT_EQ(after(ending(TimedOut, 0)).Runs, 1U);
}

TEST(Health, ADeviceFaultNamesItsLaunch) {
  Judged Result = after([](SimulatedRun &Run) {
    Run.launch(Blur, nullptr, [&] {
      if (Run.isMigrated())
        Run.Fault = "CUDA_ERROR_ILLEGAL_ADDRESS";
    });
    launchOnce(Run);
  });
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_THAT(Result.Text, HasSubstr("ILLEGAL_ADDRESS in or after launch 2"));
}

TEST(Health, ATracerThatGivesUpIsAnErrorOfTheEnvironment) {
  Judged Result = after([](SimulatedRun &Run) {
    Run.recorder().giveUp(llvm::createStringError("no room"));
  });
  EXPECT_EQ(Result.Exit, 2);
  EXPECT_THAT(Result.Text, HasSubstr("could not be traced: no room"));
}

TEST(Health, ObjectsThatPileUpAreReported) {
  auto Keeping = [](uint64_t Count) {
    return after([=](SimulatedRun &Run) {
      Run.recorder().countObjects(Run.isMigrated() ? Count : 0);
    });
  };
  EXPECT_EQ(Keeping(50'000).fact("objects", "migrated"), "50000");
  EXPECT_THAT(Keeping(8).Text, Not(HasSubstr("pile up")));
}

TEST(Health, LaunchesInAGraphAreNotProof) {
  EXPECT_EQ(
      after([](SimulatedRun &Run) { Run.recorder().countUnobserved(); }).Exit,
      3);
}

TEST(Health, ABlindSpotIsNamedAndHidesNoDifference) {
  auto Blind = [](float Migrated) {
    return simulate([=](SimulatedRun &Run) {
      Run.recorder().addBlindSpot("the device heap");
      launchOnce(Run, Run.isMigrated() ? Migrated : 1);
    });
  };
  EXPECT_EQ(Blind(1).Exit, 3);
  EXPECT_THAT(Blind(1).fact("unobserved", "uses"), HasSubstr("device heap"));
  EXPECT_EQ(Blind(2).Exit, 1);
}

TEST(Report, LeadsWithTheCauseAndFoldsWhatRepeats) {
  Judged Result = after([](SimulatedRun &Run) {
    for (const char *Name : {"a", "b", "c", "d", "e"})
      Run.writeFile(Name, std::to_string(Run.Number));
    Run.writeFile("z", Run.isMigrated() ? "new" : "old");
  });
  EXPECT_THAT(Result.Text,
              testing::StartsWith("difference: the file z differs"));
  EXPECT_THAT(Result.Text, HasSubstr("and 3 more like it"));
}

/// After the watched launch, a plain kernel fills memory that it never saw.
Program fillingLate(float (*Value)(const SimulatedRun &),
                    bool ByKernel = true) {
  return [=](SimulatedRun &Run) {
    auto *Late = Run.allocate<float>(2);
    if (!ByKernel)
      Late[1] = Value(Run);
    Run.launchPlain("_Z4fillPf", Late,
                    [&] { Late[0] = ByKernel ? Value(Run) : 1; });
    Run.release(Late);
  };
}

float bySide(const SimulatedRun &Run) { return 1 + Run.isMigrated(); }

TEST(Ending, ADifferenceIsTracedToItsUnwatchedKernel) {
  Judged Result = after(fillingLate(bySide));
  EXPECT_EQ(Result.Exit, 1);
  EXPECT_EQ(Result.fact("memory", "kernel"), "\"fill\"");
  EXPECT_EQ(Result.fact("memory", "everyKernel"), "true");
}

TEST(Ending, WhatTheHostStoredIsAMigrationsHandleButAnythingInAPort) {
  EXPECT_EQ(after(fillingLate(bySide, /*ByKernel=*/false)).Exit, 0);
  EXPECT_EQ(after(fillingLate(bySide, /*ByKernel=*/false), portSettings()).Exit,
            3);
}

TEST(Ending, WhatVariesByItselfIsNoted) {
  Judged Result =
      after(fillingLate([](auto &Run) -> float { return Run.Number; }));
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_EQ(Result.Runs, 3U);
  EXPECT_THAT(Result.Text,
              HasSubstr("unwatched allocation 1 vary by themselves"));
}

TEST(Coverage, ListsKernelsThatDidNotRun) {
  Judged Result = after([](SimulatedRun &Run) {
    Run.recorder().addReader("ofALibrary");
    if (!Run.isMigrated())
      Run.recorder().addReader("_ZN4fast4blurEv");
  });
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_THAT(Result.Text, HasSubstr("  did not run: fast::blur\n"));
  EXPECT_THAT(Result.Text, HasSubstr("1 of 2 migrated kernels"));
}

TEST(Coverage, AgreementWithoutEvidenceIsInconclusive) {
  auto Reading = [](unsigned References) {
    return [=](SimulatedRun &Run) {
      Run.References = References;
      launchOnce(Run);
    };
  };
  std::pair<Program, const char *> Cases[] = {
      {[](SimulatedRun &Run) { Run.recorder().addReader(Blur); },
       "no migrated kernel ran"},
      {Reading(0), "reads no reference"},
      {Reading(1), "still reads its references"},
      {[](SimulatedRun &Run) { launchOnce(Run, 0); }, "changed no memory"}};
  for (auto &[Main, Cause] : Cases) {
    Judged Result = simulate(Main);
    EXPECT_EQ(Result.Exit, 3) << Cause;
    EXPECT_THAT(Result.fact("coverage", "message"), HasSubstr(Cause));
  }
}

TEST(CurrentToolkit, DiffersApartFromTheVerdict) {
  Settings How = blurSettings();
  How.WhyNoCurrent.clear();
  Judged Result = simulate(
      [](SimulatedRun &Run) {
        launchOnce(Run, 1 + (Run.Build == Side::Current));
      },
      How);
  EXPECT_EQ(Result.Exit, 0);
  EXPECT_THAT(Result.Text,
              HasSubstr("(not part of the verdict): different\n"
                        "  difference: memory differs after launch 1"));
  EXPECT_EQ(after([](SimulatedRun &) {}, How).Runs, 4U);
}

} // namespace
} // namespace tex2obj::verifier
