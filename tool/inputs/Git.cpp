#include "tool/inputs/Git.h"
#include "tool/inputs/Limits.h"
#include "tool/inputs/Paths.h"
#include "llvm/Support/Path.h"
#include <git2.h>
#include <git2/sys/repository.h>

using namespace llvm;

namespace tex2obj {

GitLibrary::GitLibrary() {
  git_libgit2_init();
  // The check guards against hooks and filters, which libgit2 never runs. It
  // would refuse a user's tree that is mounted into a container.
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
}

GitLibrary::~GitLibrary() { git_libgit2_shutdown(); }

Error GitLibrary::lastError() {
  const git_error *Last = git_error_last();
  return createStringError(Twine(Last ? Last->message : "libgit2 failed"));
}

static std::string textOf(const Twine &Path) {
  return expectedToOptional(readFileUpTo(Path.str(), MaxDatabaseBytes))
      .value_or("");
}

/// The feature that libgit2 lacks, whose own message names none; or empty.
static StringRef unsupportedFeature(StringRef GitDir, StringRef CommonDir) {
  const std::string Config = StringRef(textOf(CommonDir + "/config")).lower();
  if (StringRef(Config).contains("objectformat = sha256"))
    return "it uses SHA-256";
  // An extension's name is followed by its size, whose first byte is zero.
  const std::string Index = textOf(GitDir + "/index");
  if (StringRef(Index).contains(StringRef("sdir\0\0\0\0", 8)))
    return "it has a sparse index";
  for (const FolderEntry &Entry : expectedToOptional(listFolder(GitDir))
                                      .value_or(std::vector<FolderEntry>()))
    if (Entry.Name.starts_with("sharedindex."))
      return "it has a split index";
  return StringRef(Config).contains("refstorage = reftable")
             ? "it uses reftable"
             : "";
}

/// Stands in for a repository that could not be opened, with one that has the
/// same work tree and patterns, and no index.
Error GitRepository::readOnlyPatterns(StringRef Folder) {
  Unreadable = toString(GitLibrary::lastError());
  git_repository_free(std::exchange(Repository, nullptr));
  while (!Folder.empty() && !sys::fs::exists(Folder + "/.git"))
    Folder = sys::path::parent_path(Folder);
  if (Folder.empty())
    return createStringError(Unreadable);
  WorkTree = Folder;
  std::string GitDir = joinPath(Folder, ".git");
  const std::string Link = textOf(GitDir);
  if (StringRef Target = Link; Target.consume_front("gitdir:"))
    GitDir = resolvePath(Target.trim(), Folder);
  const std::string CommonDir =
      resolvePath(StringRef(textOf(GitDir + "/commondir")).trim(), GitDir);
  if (const StringRef Feature = unsupportedFeature(GitDir, CommonDir);
      !Feature.empty())
    Unreadable = (Feature + ", which libgit2 does not support").str();
  if (git_repository_new(&Repository) != 0 ||
      git_repository_set_workdir(Repository, WorkTree.c_str(), 0) != 0 ||
      git_index_new(&Index) != 0)
    return GitLibrary::lastError();
  git_repository_set_index(Repository, Index);
  if (git_ignore_add_rule(Repository,
                          textOf(CommonDir + "/info/exclude").c_str()) != 0)
    return GitLibrary::lastError();
  return Error::success();
}

Expected<std::unique_ptr<GitRepository>>
GitRepository::around(StringRef Folder) {
  std::unique_ptr<GitRepository> Git(new GitRepository);
  // None of these changes how the index or the ignore patterns are read.
  const char *Extensions[] = {"partialclone", "worktreeconfig", "refstorage"};
  git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, Extensions, std::size(Extensions));
  int Status = git_repository_open_ext(&Git->Repository, Folder.str().c_str(),
                                       0, nullptr);
  if (Status == GIT_ENOTFOUND ||
      (Status == 0 && git_repository_is_bare(Git->Repository)))
    return nullptr;
  if (Status != 0 || git_repository_index(&Git->Index, Git->Repository) != 0) {
    if (Error Failure = Git->readOnlyPatterns(Folder))
      return Failure;
    return Git;
  }
  Git->WorkTree = resolvePath(git_repository_workdir(Git->Repository));
  if (!isWithin(Folder, Git->WorkTree))
    return nullptr;
  return Git;
}

GitRepository::~GitRepository() {
  git_index_free(Index);
  git_repository_free(Repository);
}

bool GitRepository::ignores(StringRef Path) const {
  std::string Name = relativeTo(Path, WorkTree).str();
  int Ignored = 0;
  return !Name.empty() && git_index_find(nullptr, Index, Name.c_str()) != 0 &&
         git_ignore_path_is_ignored(&Ignored, Repository, Name.c_str()) == 0 &&
         Ignored;
}

// This compares contents and does not ask for the status, which trusts times
// and the assume-unchanged and skip-worktree bits.
std::optional<StringRef> GitRepository::whyUnrestorable(StringRef Path,
                                                        StringRef Bytes) const {
  std::string Name = relativeTo(Path, WorkTree).str();
  const git_index_entry *Entry = git_index_get_bypath(Index, Name.c_str(), 0);
  if (!Entry && git_index_find(nullptr, Index, Name.c_str()) == 0)
    return "has a merge conflict";
  if (!Entry)
    return ignores(Path) ? "is ignored by git" : "is not tracked by git";
  git_oid Hash;
  if (git_odb_hash(&Hash, Bytes.data(), Bytes.size(), GIT_OBJECT_BLOB) == 0 &&
      git_oid_equal(&Hash, &Entry->id))
    return std::nullopt;
  // Git may hold the file with other line ends, and convert them on checkout.
  if (git_repository_hashfile(&Hash, Repository, Name.c_str(), GIT_OBJECT_BLOB,
                              nullptr) == 0 &&
      git_oid_equal(&Hash, &Entry->id))
    return std::nullopt;
  return "has changes that are neither committed nor staged";
}

} // namespace tex2obj
