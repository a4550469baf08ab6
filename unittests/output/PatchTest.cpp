#include "tool/output/Patch.h"
#include "unittests/inputs/TempTree.h"
#include <random>

using namespace testing;
using namespace std::string_literals;

namespace tex2obj {
namespace {

class Patch : public TempTree {
protected:
  /// Applies the patch in \p Folder in every way that users will.
  void expectApplies(const std::string &Folder,
                     std::vector<FileChange> Changes) {
    for (FileChange &Change : Changes)
      Change.Path = path(Folder + "/" + Change.Path);
    write("patch", valueOf(makePatch(Changes, Folder)));
    for (std::string Way :
         {"patch -s -p1", "git apply --whitespace=nowarn",
          "git init -q .; git apply --whitespace=nowarn",
          "git init -q \"$OLDPWD\"; git apply --whitespace=nowarn"}) {
      shell("rm -rf .git " + Folder + "; mkdir -p " + Folder);
      for (const FileChange &Change : Changes)
        if (Change.Before)
          write(Change.Path, *Change.Before);
      shell("cd " + Folder + "; " + Way + " < \"$OLDPWD/patch\"");
      for (const FileChange &Change : Changes)
        EXPECT_EQ(read(Change.Path), Change.After) << Way;
    }
  }
};

TEST_F(Patch, HasPlainHeaders) {
  EXPECT_EQ(valueOf(makePatch({{path("a.cu"), "one\ntwo", "one\n2\n"},
                               {path("same.cu"), "x\n", "x\n"},
                               {path("sub/new.h"), std::nullopt, "new\n"}},
                              Top)),
            "--- a/a.cu\n+++ b/a.cu\n@@ -1,2 +1,2 @@\n one\n-two\n"
            "\\ No newline at end of file\n+2\n"
            "--- /dev/null\n+++ b/sub/new.h\n@@ -0,0 +1 @@\n+new\n");
}

TEST_F(Patch, KeepsAnyFileName) {
  std::vector<FileChange> Changes;
  for (std::string Name :
       {"a b", "ends ", "\xC3\xA9t\xC3\xA9", "caf\xE9", "\x95\x5C", "tab\there",
        "new\nline", "\"quoted\"", "back\\slash", "-dash", "$(x);'*'",
        "a 2001-01-01 00:00:00"}) {
    Changes.push_back({Name, "old\n", "new\n"});
    Changes.push_back({"d/" + Name + "/" + Name, std::nullopt, "new\n"});
  }
  expectApplies("p", Changes);
}

TEST_F(Patch, KeepsAnyBytes) {
  const std::string Pieces[] = {
      "\n",  "\r\n",     "\r\n", "\n",       "\r",          "\t",
      "\f",  "\x1A",     "\\",   "\0"s,      "-- a/x",      "++ b/x",
      "@@ ", "void f()", "\xE9", "\x95\x5C", "\xEF\xBB\xBF"};
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  auto Text = [&](unsigned MaxPieces) {
    std::string Bytes;
    for (unsigned Left = Random() % MaxPieces; Left > 0; --Left)
      Bytes += Pieces[Random() % std::size(Pieces)];
    return Bytes;
  };
  std::vector<FileChange> Changes;
  for (int I = 0; I < 500; ++I) {
    std::string Head = Text(30), Middle = Text(60), Tail = Text(8);
    Changes.push_back({std::to_string(I), Head + "x" + Middle + Text(3) + Tail,
                       Head + "y" + Middle + Text(3) + Tail});
  }
  expectApplies("p", Changes);
}

TEST_F(Patch, AppliesWhereAFolderRepeatsItsParentsName) {
  shell("git init -q");
  expectApplies("lib", {{"lib/x.cu", "old\n", "new\n"},
                        {"lib/tex2obj.h", std::nullopt, "new\n"},
                        {"y.cu", "old\n", "new\n"}});
  expectApplies("a", {{"x.cu", "old\n", "new\n"}});
  expectApplies("b", {{"x.cu", "old\n", "new\n"}});
}

TEST_F(Patch, StartsFromTheRootWhenTheCurrentFolderCannotReachIt) {
  EXPECT_EQ(patchBaseDir({{path("p/a.cu")}}, path("p")), Top);
  EXPECT_EQ(patchBaseDir({{Top + "-beside/a.cu"}}, Top + "-beside"),
            Top + "-beside");
  EXPECT_THAT(failure(makePatch({{path("a.cu")}}, path("p"))),
              HasSubstr("outside"));
}

} // namespace
} // namespace tex2obj
