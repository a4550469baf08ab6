#include "unittests/output/SampleTree.h"
#include <csignal>
#include <grp.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace testing;

namespace tex2obj {
namespace {

class InPlace : public SampleTree {
protected:
  void expectRefusal(const std::string &Cause) {
    auto Before = snapshot(".");
    EXPECT_THAT(failure(migrate()),
                AllOf(HasSubstr("nothing was changed"), HasSubstr(Cause)));
    EXPECT_EQ(snapshot("."), Before);
  }
};

TEST_F(InPlace, WritesEveryChangeAndNothingElse) {
  EXPECT_EQ(failure(migrate()), "");
  EXPECT_EQ(snapshot("p"), Migrated);
}

TEST_F(InPlace, AFullDiskAtAnyStepChangesAllOrNone) {
  unsigned Refused = 0;
  for (unsigned I = 0, Steps = steps(); I < Steps; ++I, reset()) {
    Outcome Result = migrateWith(diskFullFrom(I));
    EXPECT_EQ(snapshot("p"), Result.Message.empty() ? Migrated : Original) << I;
    EXPECT_THAT(Result.Message, AnyOf("", HasSubstr("No space left")));
    Refused += !Result.Message.empty();
  }
  EXPECT_GT(Refused, 40);
}

TEST_F(InPlace, AnErrorAtAnyStepChangesAllOrNone) {
  for (unsigned I = 0, Steps = steps(); I < Steps; ++I, reset()) {
    Outcome Result = migrateWith(errorAt(I, EIO));
    // Copies that could not be deleted do not fail a finished run.
    if (Result.Message.empty()) {
      EXPECT_FALSE(std::filesystem::exists("p/.tex2obj-journal/ready"));
      std::filesystem::remove_all("p/.tex2obj-journal");
    }
    EXPECT_EQ(snapshot("p"), Result.Message.empty() ? Migrated : Original) << I;
  }
}

TEST_F(InPlace, ASignalAtAnyStepChangesAllOrNone) {
  for (int Signal : {SIGINT, SIGTERM, SIGHUP}) {
    unsigned Steps = steps(), Undone = 0;
    for (unsigned I = 0; I < Steps; ++I, reset()) {
      EXPECT_EQ(migrateWith(signalAt(I, Signal)).Signal, Signal);
      EXPECT_THAT(snapshot("p"), AnyOf(Original, Migrated)) << I;
      Undone += snapshot("p") == Original;
    }
    EXPECT_GT(Undone, Steps / 2);
  }
}

TEST_F(InPlace, AnIgnoredSignalDoesNotStopIt) {
  auto UnderNohup = [&] {
    std::signal(SIGHUP, SIG_IGN);
    return migrate();
  };
  EXPECT_EQ(Child(UnderNohup, signalAt(0, SIGHUP)).wait().Message, "");
  EXPECT_EQ(snapshot("p"), Migrated);
}

TEST_F(InPlace, SurvivesALimitOnFileSize) {
  Changes[1].After.resize(100000, 'x');
  auto Limited = [&] {
    rlimit Limit = {4096, 4096};
    setrlimit(RLIMIT_FSIZE, &Limit);
    return migrate();
  };
  EXPECT_THAT(Child(Limited).wait().Message, HasSubstr("File too large"));
  EXPECT_EQ(snapshot("p"), Original);
}

TEST_F(InPlace, RefusesAReadOnlyFileOrFolder) {
  shell("chmod a-w p/sub/c.h");
  expectRefusal("c.h' is read-only");
  shell("chmod u+w p/sub/c.h; chmod a-w p");
  expectRefusal("p' is read-only");
}

TEST_F(InPlace, RefusesWhatTheUserMayNotWrite) {
  shell("chmod -R a+rwX .; chmod 464 p/sub/c.h");
  auto AsOrdinaryUser = [&] {
    constexpr uid_t Nobody = 65534;
    std::ignore = setgroups(0, nullptr);
    std::ignore = setgid(Nobody);
    std::ignore = setuid(Nobody);
    return migrate();
  };
  EXPECT_THAT(Child(AsOrdinaryUser).wait().Message,
              HasSubstr("c.h': Permission denied"));
  EXPECT_EQ(snapshot("p"), Original);
}

TEST_F(InPlace, RefusesFilesThatChangedSinceTheyWereRead) {
  write("p/sub/c.h", "same SIZE\n");
  expectRefusal("c.h' was edited during the run");
  shell("rm p/sub/c.h");
  expectRefusal("No such file");
  reset();
  write("p/tex2obj.h", "a new");
  expectRefusal("tex2obj.h': another file has that name");
}

TEST_F(InPlace, KeepsAnEditMadeWhileOtherFilesAreWritten) {
  for (std::string Name : {"a.cu", "tex2obj.h"}) {
    reset();
    Outcome Result = migrateWith([&](const Step &) {
      if (read("p/sub/b.cu") == Changes[1].After)
        write("p/" + Name, "a new");
      return 0;
    });
    EXPECT_THAT(Result.Message, HasSubstr("nothing was changed"));
    auto Expected = Original;
    Expected[Name] = "a new";
    EXPECT_EQ(snapshot("p"), Expected);
  }
}

TEST_F(InPlace, KeepsModesOwnersAndLinks) {
  shell("cd p; chmod 751 a.cu; ln a.cu hard; ln -s a.cu soft;"
        "[ $(id -u) != 0 ] || chown 1234:5678 a.cu");
  std::string Describe = "stat -c '%n %a %u %g %i %h %F' p/a.cu p/hard p/soft";
  shell(Describe + " > before");
  EXPECT_EQ(failure(migrate()), "");
  shell(Describe + " | cmp before");
  EXPECT_EQ(read("p/hard"), "short\n");
  EXPECT_EQ(read("p/soft"), "short\n");
}

TEST_F(InPlace, TwoNamesOfOneFileMustAgree) {
  shell("ln p/a.cu p/twin.cu");
  Changes.push_back({path("p/twin.cu"), Changes[0].Before, "different\n"});
  expectRefusal("need different edits");
  Changes.back().After = Changes[0].After;
  EXPECT_EQ(failure(migrate()), "");
  EXPECT_EQ(read("p/twin.cu"), "short\n");
}

TEST_F(InPlace, NoLinkLeadsAWriteOutside) {
  shell("cp -al p backup");
  expectRefusal("has a hard link outside");
  shell("rm -r p/sub; ln -s ../backup/sub p/sub");
  expectRefusal("is a link or lies outside");
  reset();
  shell("ln -s ../elsewhere p/tex2obj.h");
  expectRefusal("tex2obj.h");
}

} // namespace
} // namespace tex2obj
