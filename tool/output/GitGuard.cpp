#include "tool/output/GitGuard.h"
#include "tool/inputs/Git.h"
#include "tool/inputs/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tex2obj {

Error checkRestorable(StringRef Root, ArrayRef<FileChange> Changes) {
  constexpr size_t MaxListed = 10;
  GitLibrary Library;
  std::vector<std::string> Lines;
  // Neighbours share a repository, whose index is slow to read.
  StringRef OpenFolder;
  std::unique_ptr<GitRepository> Git;
  std::string Unreadable;
  bool CommitWouldHelp = false;
  for (const FileChange &Change : Changes) {
    if (!Change.Before)
      continue;
    if (StringRef Folder = sys::path::parent_path(Change.Path);
        Folder != OpenFolder) {
      OpenFolder = Folder;
      Git.reset();
      Unreadable = toString(GitRepository::around(Folder).moveInto(Git));
      if (Git)
        Unreadable = Git->whyUnreadable();
    }
    const StringRef Name = relativeTo(Change.Path, Root);
    if (!Unreadable.empty()) {
      Lines.push_back(Name.str() +
                      " is in a repository that cannot be read: " + Unreadable);
    } else if (std::optional<StringRef> Why =
                   Git ? Git->whyUnrestorable(Change.Path, *Change.Before)
                       : "is not in a git repository") {
      Lines.push_back((Name + " " + *Why).str());
      CommitWouldHelp = true;
    }
  }
  if (Lines.empty())
    return Error::success();
  if (size_t Count = Lines.size(); Count > MaxListed) {
    Lines.resize(MaxListed);
    Lines.push_back("and " + utostr(Count - MaxListed) + " more");
  }
  if (!CommitWouldHelp)
    return createStringError(
        "nothing was changed, because it is unknown whether git could restore "
        "these files:\n  " +
        join(Lines, "\n  ") +
        "\nIf `git status` shows no changes in them, use --force; or write a "
        "copy with --out DIR");
  return createStringError(
      "nothing was changed, because git could not restore these files:\n  " +
      join(Lines, "\n  ") +
      "\nCommit or stage them, write a copy with --out DIR, or overwrite them "
      "with --force");
}

} // namespace tex2obj
