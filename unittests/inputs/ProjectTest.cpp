#include "tool/inputs/Project.h"
#include "unittests/inputs/TempTree.h"

using namespace testing;

namespace tex2obj {
namespace {

class Projects : public TempTree {
protected:
  Projects() { writeToolkit("cuda/include", 13000); }

  static void touch(std::initializer_list<const char *> Names) {
    for (const char *Name : Names)
      write(Name);
  }
  static llvm::Expected<Project> tryLoad(ProjectOptions Options) {
    Options.CudaPath = "cuda";
    return loadProject(Options);
  }
  Project load(const ProjectOptions &Options = {{"p"}}) {
    Project Loaded = valueOf(tryLoad(Options));
    for (auto *List :
         {&Loaded.Files, &Loaded.ReadOnlyFiles, &Loaded.BuildFiles})
      *List = names(*List);
    return Loaded;
  }
  void writeDatabase(const std::string &Folder, const std::string &Flags) {
    write(Folder + "/compile_commands.json",
          R"([{"file": "p/a.cu", "directory": ")" + Top +
              R"(", "command": "nvcc )" + Flags + "\"}]");
  }
};

TEST_F(Projects, ListsSourcesHeadersAndBuildFiles) {
  touch({"p/b.CU", "p/a.cuh", "p/d/e.inl", "p/d/f.txx", "p/notes.txt",
         "p/Makefile.am", "p/make.inc", "p/d/CMakeLists.txt"});
  shell("mkfifo p/pipe.cu");
  Project Loaded = load();
  EXPECT_EQ(Loaded.Root, path("p"));
  EXPECT_THAT(Loaded.Files,
              ElementsAre("p/a.cuh", "p/b.CU", "p/d/e.inl", "p/d/f.txx"));
  EXPECT_THAT(Loaded.BuildFiles,
              ElementsAre("p/Makefile.am", "p/d/CMakeLists.txt", "p/make.inc"));
}

TEST_F(Projects, SkipsBuildOutputButNotAnInSourceBuild) {
  touch({"p/out/CMakeCache.txt", "p/out/gen.cu", "p/in/CMakeCache.txt",
         "p/in/CMakeLists.txt", "p/in/a.cu", "p/in/CMakeFiles/id.cu",
         "p/a.cudafe1.cpp", "p/._a.cu", "p/.svn/a.cu", "p/build/mine.cu",
         "p/.tex2obj-journal/before/a.cu"});
  EXPECT_THAT(load().Files, ElementsAre("p/build/mine.cu", "p/in/a.cu"));
  EXPECT_THAT(load({{"p/out"}}).Files, ElementsAre("p/out/gen.cu"));
}

TEST_F(Projects, SkipsCopiesOfToolkitHeadersOnly) {
  writeToolkit("p/inc", 9000);
  write("p/lone/cuda_texture_types.h", "// Copyright NVIDIA");
  write("p/sample.cuh", "// Copyright NVIDIA");
  touch({"p/inc/mine.h", "p/cuda.h"});
  EXPECT_THAT(load().Files,
              ElementsAre("p/cuda.h", "p/inc/mine.h", "p/sample.cuh"));
}

TEST_F(Projects, ExcludesByNamePathOrGlob) {
  touch({"p/a.cu", "p/old/b.cu", "p/x/old/c.cu"});
  auto Excluded = [&](const std::string &Glob) {
    return load({{"p"}, {Glob}}).ReadOnlyFiles;
  };
  for (const char *Glob : {"old", "old/", "**/old/*", "[bc].cu", "{b,c}.cu"})
    EXPECT_THAT(Excluded(Glob), ElementsAre("p/old/b.cu", "p/x/old/c.cu"));
  for (const char *Glob : {"x/old", "./x", "x/*", "p/x/"})
    EXPECT_THAT(Excluded(Glob), ElementsAre("p/x/old/c.cu")) << Glob;
  EXPECT_THAT(load({{"p"}, {"old"}}).Files, ElementsAre("p/a.cu"));
  EXPECT_THAT(failure(tryLoad({{"p"}, {"[a"}})), HasSubstr("--exclude '[a'"));
}

TEST_F(Projects, OnlyReadsWhatGitIgnores) {
  touch({"p/a.cu", "p/gen/b.cu", "p/gen/tracked.cu", "p/gen/clone/c.cu",
         "p/sub/d.cu", "p/sub/gen/e.cu"});
  shell("cd p; git init -q; git init -q sub; git init -q gen/clone;"
        "echo gen/ > .gitignore; echo d.cu > sub/.gitignore;"
        "git add -f gen/tracked.cu");
  Project Loaded = load();
  EXPECT_THAT(Loaded.Files,
              ElementsAre("p/a.cu", "p/gen/tracked.cu", "p/sub/gen/e.cu"));
  EXPECT_THAT(Loaded.ReadOnlyFiles,
              ElementsAre("p/gen/b.cu", "p/gen/clone/c.cu", "p/sub/d.cu"));
}

TEST_F(Projects, ANamedPathIsNeverIgnoredAway) {
  touch({"p/q/a.cu"});
  shell("git init -q");
  for (const char *Pattern : {"p", "p/q/", "*", "*.cu", "p/q/*"}) {
    write(".gitignore", Pattern);
    EXPECT_THAT(load({{"p/q"}}).Files, ElementsAre("p/q/a.cu")) << Pattern;
    EXPECT_THAT(load({{"p/q/a.cu"}}).Files, ElementsAre("p/q/a.cu"));
  }
}

TEST_F(Projects, FollowsNoLinkOutOrInCircles) {
  touch({"p/a.cu", "p/real.txt", "outside/b.cu"});
  shell("cd p; ln -s . self; ln -s x.cu y.cu; ln -s y.cu x.cu;"
        "ln -s a.cu again.cu; ln -s real.txt named.cu; ln -s gone dangling.cu;"
        "ln -s ../outside dir; ln -s ../outside/b.cu b.cu; ln -s p ../via");
  Project Loaded = load({{"via"}});
  EXPECT_THAT(Loaded.Files, ElementsAre("p/a.cu", "p/real.txt"));
  EXPECT_THAT(Loaded.ReadOnlyFiles, ElementsAre("outside/b.cu"));
  EXPECT_THAT(Loaded.Notes,
              ElementsAre(HasSubstr("b.cu', which leads outside PATH, nor 1")));
}

TEST_F(Projects, ReadsButDoesNotEditWhatSurroundsThePaths) {
  touch({"p/x/a.cu", "p/x/a.h", "p/y/b.cu", "p/inc/c.h"});
  Project Loaded = load({{"p/x/a.cu", "p/y", "p/y/"}});
  EXPECT_EQ(Loaded.Root, path("p"));
  EXPECT_THAT(Loaded.Files, ElementsAre("p/x/a.cu", "p/y/b.cu"));
  EXPECT_THAT(Loaded.ReadOnlyFiles, ElementsAre("p/inc/c.h", "p/x/a.h"));
}

TEST_F(Projects, StopsSearchingAroundAFileInAHugeFolder) {
  touch({"p/a.cu", "p/z.h", "p/deep/b.h"});
  shell("cd p; seq 5001 | xargs touch");
  EXPECT_THAT(load({{"p/a.cu"}}).ReadOnlyFiles, ElementsAre("p/z.h"));
}

TEST_F(Projects, RefusesBadPaths) {
  touch({"p/notes.txt"});
  EXPECT_THAT(failure(tryLoad({{"gone"}})), HasSubstr("'gone': No such file"));
  EXPECT_THAT(failure(tryLoad({{"p/notes.txt"}})), HasSubstr("-x cu"));
  EXPECT_THAT(load({.Paths = {"p/notes.txt"}, .Flags = {"-x", "cu"}}).Files,
              ElementsAre("p/notes.txt"));
}

TEST_F(Projects, FindsADatabaseAndAddsTheCommandLinesFlags) {
  touch({"p/a.cu"});
  auto Macros = [&](const std::string &BuildDir) {
    return load({.Paths = {"p"}, .BuildDir = BuildDir, .Flags = {"-DMINE"}})
        .Commands.at(0)
        .Flags.Macros;
  };
  writeDatabase("p/build", "-DBUILD");
  EXPECT_THAT(Macros(""), ElementsAre("-DBUILD", "-DMINE"));
  writeDatabase("p", "-DROOT");
  EXPECT_THAT(Macros(""), ElementsAre("-DROOT", "-DMINE"));
  writeDatabase("named", "-DNAMED");
  for (const char *Named : {"named", "named/compile_commands.json"})
    EXPECT_THAT(Macros(Named), ElementsAre("-DNAMED", "-DMINE"));
}

TEST_F(Projects, ABrokenDatabaseIsAnErrorOnlyWhenNamed) {
  write("p/compile_commands.json", "[");
  EXPECT_THAT(load().Notes, ElementsAre(HasSubstr("going on without it")));
  EXPECT_THAT(failure(tryLoad({.Paths = {"p"}, .BuildDir = "p"})),
              HasSubstr("is not a compile database"));
  EXPECT_THAT(failure(tryLoad({.Paths = {"p"}, .BuildDir = "cuda"})),
              HasSubstr("no compile_commands.json in 'cuda'"));
}

TEST_F(Projects, DropsTheBuildsOwnToolkit) {
  touch({"p/a.cu"});
  writeToolkit("old/include", 10020);
  writeDatabase("p", "-Iold/include -Ip -isystem old/include/cccl");
  CompileFlags Flags = load().Commands.at(0).Flags;
  EXPECT_THAT(names(Flags.IncludeDirs), ElementsAre("p"));
  EXPECT_THAT(Flags.SystemIncludeDirs, IsEmpty());
}

} // namespace
} // namespace tex2obj
