#include "tool/verify/Commit.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Git.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <git2.h>

using namespace llvm;

namespace tex2obj::verifier {

static Error restore(git_repository *Repository, const git_diff_file &Old,
                     const std::string &Path) {
  git_blob *Blob = nullptr;
  git_buf Bytes{};
  git_blob_filter_options AsCheckedOut{.version =
                                           GIT_BLOB_FILTER_OPTIONS_VERSION};
  scope_exit Release([&] {
    git_buf_dispose(&Bytes);
    git_blob_free(Blob);
  });
  if (git_blob_lookup(&Blob, Repository, &Old.id) ||
      git_blob_filter(&Bytes, Blob, Old.path, &AsCheckedOut))
    return GitLibrary::lastError();
  StringRef Contents(Bytes.ptr, Bytes.size);
  if (std::error_code Failure =
          sys::fs::create_directories(sys::path::parent_path(Path)))
    return createFileError(Path, Failure);
  if (Old.mode == GIT_FILEMODE_LINK)
    return errorCodeToError(sys::fs::create_link(Contents, Path));
  if (Error Failure = writeToOutput(Path, [&](raw_ostream &Out) {
        Out << Contents;
        return Error::success();
      }))
    return Failure;
  return errorCodeToError(
      sys::fs::setPermissions(Path, sys::fs::perms(Old.mode & 0777)));
}

/// Whether \p Path, in \p Copy, would lead through a link to somewhere else.
static bool leavesCopy(StringRef Path, StringRef Copy) {
  return !isWithin(resolvePath(sys::path::parent_path(Path)), Copy);
}

Error revertToCommit(const std::string &Root, const std::string &Revision,
                     const std::string &Copy) {
  // It sets the library up for all that the user's repository may use.
  auto Library = GitRepository::around(Root);
  if (!Library)
    return Library.takeError();
  if (!*Library)
    return createStringError("'" + Root + "' is not in a git repository");
  git_repository *Repository = nullptr;
  git_object *Named = nullptr, *Tree = nullptr;
  git_diff *Diff = nullptr;
  scope_exit Release([&] {
    git_diff_free(Diff);
    git_object_free(Tree);
    git_object_free(Named);
    git_repository_free(Repository);
  });
  git_diff_options Options{.version = GIT_DIFF_OPTIONS_VERSION,
                           .flags = GIT_DIFF_INCLUDE_UNTRACKED |
                                    GIT_DIFF_RECURSE_UNTRACKED_DIRS,
                           .ignore_submodules = GIT_SUBMODULE_IGNORE_UNTRACKED};
  if (git_repository_open_ext(&Repository, Root.c_str(), 0, nullptr) ||
      git_revparse_single(&Named, Repository, Revision.c_str()) ||
      git_object_peel(&Tree, Named, GIT_OBJECT_TREE) ||
      git_diff_tree_to_workdir_with_index(
          &Diff, Repository, reinterpret_cast<git_tree *>(Tree), &Options))
    return GitLibrary::lastError();

  std::string WorkTree = resolvePath(git_repository_workdir(Repository));
  std::vector<std::pair<const git_diff_file *, std::string>> ToRestore;
  for (size_t Index = 0; Index < git_diff_num_deltas(Diff); ++Index) {
    const git_diff_delta &Change = *git_diff_get_delta(Diff, Index);
    std::string Path = joinPath(WorkTree, Change.old_file.path);
    if (!isWithin(Path, Root) || Path == Root ||
        (Change.status == GIT_DELTA_UNTRACKED && !isSourceOrHeader(Path)))
      continue;
    if (Change.old_file.mode == GIT_FILEMODE_COMMIT)
      return createStringError("the submodule '" + Twine(Change.old_file.path) +
                               "' has changed; check the commit out elsewhere, "
                               "and use --against");
    std::string InCopy = joinPath(Copy, relativeTo(Path, Root));
    if (!leavesCopy(InCopy, Copy))
      std::ignore = sys::fs::remove(InCopy);
    if (Change.old_file.flags & GIT_DIFF_FLAG_EXISTS)
      ToRestore.emplace_back(&Change.old_file, InCopy);
  }
  for (const auto &[Old, Path] : ToRestore) {
    if (leavesCopy(Path, Copy))
      return createStringError("'" + Twine(Old->path) +
                               "' now lies behind a link; check the commit out "
                               "elsewhere, and use --against");
    if (Error Failure = restore(Repository, *Old, Path))
      return Failure;
  }
  return Error::success();
}

} // namespace tex2obj::verifier
