// What the tool asks of a repository, through libgit2. It changes nothing
// there.

#ifndef TEX2OBJ_INPUTS_GIT_H
#define TEX2OBJ_INPUTS_GIT_H

#include "llvm/Support/Error.h"
#include <memory>

struct git_index;
struct git_repository;

namespace tex2obj {

/// Keeps libgit2 ready for as long as it lives.
class GitLibrary {
public:
  GitLibrary();
  GitLibrary(const GitLibrary &) = delete;
  GitLibrary &operator=(const GitLibrary &) = delete;
  ~GitLibrary();

  /// Why the last call on this thread failed.
  static llvm::Error lastError();
};

/// A work tree. Paths are absolute, with links resolved.
class GitRepository {
public:
  /// The innermost repository, submodule or worktree that holds \p Folder; null
  /// if there is none. Of one that libgit2 cannot read, only the ignore
  /// patterns are known.
  static llvm::Expected<std::unique_ptr<GitRepository>>
  around(llvm::StringRef Folder);
  ~GitRepository();

  /// Such as "it has a split index"; empty if it can be read.
  const std::string &whyUnreadable() const { return Unreadable; }

  /// A tracked file is never ignored, whatever the patterns say.
  bool ignores(llvm::StringRef Path) const;

  /// Why `git restore` would not bring back \p Bytes, the contents of \p Path,
  /// in words that follow the file's name. None if it would.
  std::optional<llvm::StringRef> whyUnrestorable(llvm::StringRef Path,
                                                 llvm::StringRef Bytes) const;

private:
  GitRepository() = default;
  llvm::Error readOnlyPatterns(llvm::StringRef Folder);

  GitLibrary Library;
  git_repository *Repository = nullptr;
  git_index *Index = nullptr;
  std::string WorkTree, Unreadable;
};

} // namespace tex2obj

#endif
