#include "unittests/output/SampleTree.h"

using namespace testing;

namespace tex2obj {
namespace {

struct State {
  const char *Name;
  /// Run in the folder above "p". `edit` makes git's copy of a.cu differ.
  const char *Script;
  /// Empty if the write goes ahead.
  const char *Refusal;
};

constexpr const char *Unsaved = "a.cu has changes that are neither committed";

constexpr State States[] = {
    {"NoRepository", "true", "a.cu is not in a git repository"},
    {"Untracked", "git init -q", "sub/b.cu is not tracked"},
    {"Committed", "save", ""},
    {"CommittedAtTheRoot", "cd p; save", ""},
    {"Staged", "git init -q; git add p", ""},
    {"Modified", "edit save", Unsaved},
    {"StagedThenModified", "save; edit git add p", Unsaved},
    {"IntentToAdd", "git init -q; git add -N p", Unsaved},
    {"AssumedUnchanged",
     "edit save; git update-index --assume-unchanged p/a.cu", Unsaved},
    {"SkipWorktree", "edit save; git update-index --skip-worktree p/a.cu",
     Unsaved},
    {"Ignored", "echo a.cu > .gitignore; save", "a.cu is ignored"},
    {"TrackedThoughIgnored", "save; echo a.cu > .gitignore", ""},
    {"OtherFileModified", "save; echo more >> p/other/same.cu", ""},
    {"Conflict",
     "save; hash=$(git hash-object p/a.cu); git rm -q --cached p/a.cu;"
     "printf '100644 %s 2\\tp/a.cu\\n' $hash | git update-index --index-info",
     "a.cu has a merge conflict"},
    {"Submodule", "(cd p/sub; save); submodule", ""},
    {"ModifiedInSubmodule",
     "(cd p/sub; save; git rm -q --cached c.h); submodule",
     "sub/c.h is not tracked"},
    {"Worktree", "worktree", ""},
    {"WorktreeWithItsOwnSettings",
     "worktree; cd p; git config core.repositoryFormatVersion 1;"
     "git config extensions.worktreeConfig true",
     ""},
    {"ModifiedInWorktree", "worktree; edit git -C p add a.cu", Unsaved},
    {"OwnedByAnother", "save; [ $(id -u) != 0 ] || chown -R 1234 .", ""},
    {"BrokenIndex", "save; echo junk > .git/index", "cannot be read"},
};

constexpr const char *Functions = R"(
save() { git init -q; git add .; git commit -qm save; }
edit() { cp p/a.cu .a; echo old > p/a.cu; "$@"; mv .a p/a.cu; }
submodule() { git init -q; git submodule -q add ./p/sub p/sub > /dev/null; save
              git submodule -q absorbgitdirs 2> /dev/null; }
worktree() { mv p main; (cd main; save; git worktree add -q ../p); }
)";

class GitGuard : public SampleTree, public WithParamInterface<State> {};

TEST_P(GitGuard, AllowsOnlyWhatGitCouldRestore) {
  shell(std::string(Functions) + GetParam().Script);
  auto Before = snapshot("p");
  std::string Message = failure(migrate(UnsavedWork::Refuse));
  if (*GetParam().Refusal) {
    EXPECT_THAT(Message, AllOf(HasSubstr(GetParam().Refusal),
                               HasSubstr("--force"), HasSubstr("--out")));
    EXPECT_EQ(snapshot("p"), Before);
    Message = failure(migrate(UnsavedWork::Overwrite));
  }
  EXPECT_EQ(Message, "");
  EXPECT_EQ(read("p/a.cu"), "short\n");
}

INSTANTIATE_TEST_SUITE_P(, GitGuard, ValuesIn(States),
                         [](const auto &Info) { return Info.param.Name; });

TEST_F(SampleTree, GitGuardAllowsLineEndsThatGitConverts) {
  Changes[0].Before = "windows\r\n";
  reset();
  shell("git init -q; echo 'a.cu eol=crlf' > .gitattributes; git add .");
  EXPECT_EQ(failure(migrate(UnsavedWork::Refuse)), "");
}

} // namespace
} // namespace tex2obj
