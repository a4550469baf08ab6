#include "tool/inputs/Listing.h"
#include "tool/inputs/Exclusions.h"
#include "tool/inputs/FileKinds.h"
#include "tool/inputs/Git.h"
#include "tool/inputs/Paths.h"
#include "tool/inputs/Toolkit.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <map>
#include <set>

using namespace llvm;
using llvm::sys::fs::file_type;
using llvm::sys::path::filename;
using llvm::sys::path::parent_path;

namespace tex2obj {
namespace {

/// PATH may be one file in a home folder, so the search around it is bounded.
constexpr size_t MaxEntriesOutsidePaths = 5000;

constexpr size_t MaxEntriesAround = 100'000;
constexpr size_t MaxLevelsWithoutRepository = 3;

/// Whether what lies side by side in \p Folder is unrelated, as in /tmp.
bool isSharedFolder(StringRef Folder) {
  SmallString<256> Home;
  sys::path::home_directory(Home);
  const ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(Folder);
  return !Mode || (*Mode & sys::fs::sticky_bit) || Folder == Home ||
         Folder == "/";
}

bool hasEntry(ArrayRef<FolderEntry> Entries, StringRef Name) {
  return any_of(Entries,
                [&](const FolderEntry &Entry) { return Entry.Name == Name; });
}

/// Whether a folder was written by a build, a package manager or another tool.
bool isGenerated(StringRef Folder, ArrayRef<FolderEntry> Entries) {
  if (is_contained({".git", ".hg", ".svn", ".bzr", ".pc", ".ipynb_checkpoints",
                    JournalName.data(), "CMakeFiles", "__MACOSX",
                    "node_modules", "site-packages"},
                   filename(Folder)))
    return true;
  return isCMakeBuildFolder(Folder) || hasEntry(Entries, "meson-private") ||
         hasEntry(Entries, "conda-meta") ||
         (hasEntry(Entries, "nvvm") && hasEntry(Entries, "bin"));
}

/// Whether a folder is a copy of a toolkit's `include`. One that also holds
/// sources is the project's.
bool isToolkitFolder(StringRef Folder, ArrayRef<FolderEntry> Entries) {
  return hasEntry(Entries, "cuda_runtime.h") && holdsToolkitHeaders(Folder) &&
         none_of(Entries, [](const FolderEntry &Entry) {
           return languageOfSource(Entry.Name).has_value();
         });
}

bool isToolkitHeader(StringRef Path, bool InToolkitFolder) {
  // The headers that declare the reference API.
  if (!InToolkitFolder &&
      !is_contained({"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h",
                     "cuda_surface_types.h", "cuda_texture_types.h",
                     "driver_types.h", "surface_functions.h", "surface_types.h",
                     "texture_fetch_functions.h", "texture_fetch_functions.hpp",
                     "texture_types.h"},
                    filename(Path)))
    return false;
  constexpr size_t NoticeBytes = 1024;
  auto Start = MemoryBuffer::getFileSlice(Path, NoticeBytes, 0, true);
  return Start && (*Start)->getBuffer().contains("NVIDIA");
}

/// A folder to visit, with what it inherits from those above it.
struct Visit {
  std::string Folder;
  /// Null where no ignore patterns apply.
  std::shared_ptr<GitRepository> Git;
  bool Ignored = false;
  bool InToolkitFolder = false;
};

class Lister {
public:
  Lister(Exclusions Excluded, Project &Out)
      : Paths(Out.Paths), Excluded(std::move(Excluded)), Out(Out) {}

  void run() {
    std::set<std::string> Beside;
    for (const std::string &Path : Paths) {
      if (sys::fs::is_directory(Path)) {
        listPath(Path);
        continue;
      }
      (Excluded.covers(Path) ? ReadOnly : Editable).insert(Path);
      Beside.insert(parent_path(Path).str());
    }
    listSurroundings(Beside);

    Out.Files.assign(Editable.begin(), Editable.end());
    for (const std::string &Path : ReadOnly)
      if (!Editable.contains(Path))
        Out.ReadOnlyFiles.push_back(Path);
    Out.BuildFiles.assign(BuildFiles.begin(), BuildFiles.end());
    append_range(Out.OtherSources, make_second_range(OtherSources));
    noteLinksOut();
  }

private:
  bool isInPaths(StringRef Path) const {
    return any_of(Paths,
                  [&](StringRef Named) { return isWithin(Path, Named); });
  }

  std::shared_ptr<GitRepository> repositoryAround(StringRef Folder) {
    std::shared_ptr<GitRepository> Git =
        expectedToOptional(GitRepository::around(Folder)).value_or(nullptr);
    if (Git && !Git->whyUnreadable().empty())
      Out.Notes.push_back(
          "the repository around '" + Folder.str() +
          "' cannot be read: " + Git->whyUnreadable() +
          "; files that its ignore patterns match are left, even if tracked");
    return Git;
  }

  void listPath(const std::string &Path) {
    std::shared_ptr<GitRepository> Git = repositoryAround(Path);
    // The user named this folder, so patterns that would empty it do not apply.
    if (!Git || Git->ignores(Path) || walk({Path, Git}) == 0)
      walk({Path});
  }

  /// Returns how many editable files it met.
  size_t walk(const Visit &Top) {
    size_t Met = 0;
    for (std::deque<Visit> Queue = {Top}; !Queue.empty(); Queue.pop_front()) {
      Visit &Current = Queue.front();
      bool IsTop = Current.Folder == Top.Folder;
      Expected<std::vector<FolderEntry>> Entries = listFolder(Current.Folder);
      if (!Entries) {
        Out.Notes.push_back("skipped " + toString(Entries.takeError()));
        continue;
      }
      if (!IsTop && isGenerated(Current.Folder, *Entries))
        continue;
      if (!IsTop && hasEntry(*Entries, ".git")) {
        Current.Ignored |= Current.Git && Current.Git->ignores(Current.Folder);
        Current.Git = repositoryAround(Current.Folder);
      }
      Current.InToolkitFolder |= isToolkitFolder(Current.Folder, *Entries);
      for (const FolderEntry &Entry : *Entries) {
        std::string Path = joinPath(Current.Folder, Entry.Name);
        if (Entry.Type == file_type::directory_file)
          Queue.push_back({std::move(Path), Current.Git, Current.Ignored,
                           Current.InToolkitFolder});
        else if (Entry.Type == file_type::symlink_file)
          Met += addLink(Path, Current);
        else if (Entry.Type == file_type::regular_file)
          Met += addFile(Path, Current);
      }
    }
    return Met;
  }

  bool isOffLimits(StringRef Path, const Visit &In) const {
    return In.Ignored || Excluded.covers(Path) ||
           (In.Git && In.Git->ignores(Path));
  }

  static bool isProjectSource(StringRef Path, bool InToolkitFolder) {
    return isSourceOrHeader(Path) && !isByproduct(Path) &&
           !isToolkitHeader(Path, InToolkitFolder);
  }

  /// Returns whether the file is editable.
  bool addFile(const std::string &Path, const Visit &In) {
    if (const auto Kind = otherSourceKind(Path))
      OtherSources[Path] = {Path, *Kind, !isOffLimits(Path, In)};
    if (isBuildFile(Path)) {
      if (!isOffLimits(Path, In))
        BuildFiles.insert(Path);
      return false;
    }
    if (!isProjectSource(Path, In.InToolkitFolder))
      return false;
    bool MayEdit = !isOffLimits(Path, In);
    (MayEdit ? Editable : ReadOnly).insert(Path);
    return MayEdit;
  }

  /// A link is never walked through: what it leads to within PATH is met under
  /// its own name, which rules out loops.
  bool addLink(const std::string &Link, const Visit &In) {
    bool IsSource = isSourceOrHeader(Link) && sys::fs::is_regular_file(Link);
    if ((!IsSource && !sys::fs::is_directory(Link)) || isOffLimits(Link, In))
      return false;
    std::string Target = resolvePath(Link);
    if (!isInPaths(Target)) {
      LinksOut.insert(Link);
      // The build may compile it, and it may call what changes.
      if (IsSource)
        ReadOnly.insert(Target);
      else
        LinkedFolders.insert(Target);
      return false;
    }
    // Only the link's name says that this file is a source.
    if (!IsSource || isSourceOrHeader(Target) || Excluded.covers(Target))
      return false;
    Editable.insert(Target);
    return true;
  }

  /// Lists, nearest first, the sources that no PATH holds: under the root, and
  /// in the folders that links lead to.
  void listSurroundings(const std::set<std::string> &Beside) {
    std::deque<std::string> Queue(Beside.begin(), Beside.end());
    Queue.push_back(Out.Root);
    for (const std::string &Folder : LinkedFolders)
      if (!isWithin(Out.Root, Folder))
        Queue.push_back(Folder);
    std::set<std::string> Visited;
    for (size_t Met = 0; !Queue.empty(); Queue.pop_front()) {
      const std::string &Folder = Queue.front();
      bool IsBeside = Beside.contains(Folder);
      if (!Visited.insert(Folder).second || isInPaths(Folder))
        continue;
      if (Met > MaxEntriesOutsidePaths && !IsBeside) {
        Out.Notes.push_back("stopped looking for callers outside PATH after " +
                            std::to_string(MaxEntriesOutsidePaths) +
                            " entries, at '" + Folder + "'");
        break;
      }
      auto Entries = expectedToOptional(listFolder(Folder));
      if (!Entries || (!IsBeside && (isGenerated(Folder, *Entries) ||
                                     isToolkitFolder(Folder, *Entries))))
        continue;
      Met += Entries->size();
      for (const FolderEntry &Entry : *Entries) {
        std::string Path = joinPath(Folder, Entry.Name);
        if (Entry.Type == file_type::directory_file)
          Queue.push_back(std::move(Path));
        else if (Entry.Type == file_type::regular_file &&
                 isProjectSource(Path, /*InToolkitFolder=*/false))
          ReadOnly.insert(std::move(Path));
        else if (const auto Kind = otherSourceKind(Path))
          OtherSources.try_emplace(Path, OtherSource{Path, *Kind});
      }
    }
  }

  void noteLinksOut() {
    if (LinksOut.empty())
      return;
    std::string Note = "nothing is edited behind the link '" +
                       *LinksOut.begin() + "', which leads outside PATH";
    if (LinksOut.size() > 1)
      Note += ", nor " + std::to_string(LinksOut.size() - 1) + " more like it";
    Out.Notes.push_back(std::move(Note));
  }

  ArrayRef<std::string> Paths;
  Exclusions Excluded;
  Project &Out;
  std::set<std::string> Editable, ReadOnly, BuildFiles, LinksOut, LinkedFolders;
  std::map<std::string, OtherSource> OtherSources;
};

} // namespace

std::vector<std::string> listFilesAround(StringRef Root) {
  // The folders to search, from the root outwards.
  std::vector<StringRef> Tops{Root};
  while (!sys::fs::exists(Tops.back() + "/.git") &&
         !isSharedFolder(parent_path(Tops.back())))
    Tops.push_back(parent_path(Tops.back()));
  const bool InRepository = sys::fs::exists(Tops.back() + "/.git");
  std::deque<std::string> Queue;
  std::set<std::string> Visited;
  std::vector<std::string> Files;
  size_t Met = 0;
  for (const auto &[Level, Top] : enumerate(Tops)) {
    // With no repository, nothing says how far the project reaches.
    if (InRepository || Level <= 1)
      Queue = {Top.str()};
    else if (Level <= MaxLevelsWithoutRepository)
      Queue = {joinPath(Top, "include"), joinPath(Top, "inc")};
    for (; !Queue.empty() && Met < MaxEntriesAround; Queue.pop_front()) {
      const std::string &Folder = Queue.front();
      if (!Visited.insert(Folder).second)
        continue;
      const auto Entries = expectedToOptional(listFolder(Folder));
      // A build folder holds the headers that CMake has configured.
      if (!Entries ||
          (isGenerated(Folder, *Entries) && !isCMakeBuildFolder(Folder)) ||
          isToolkitFolder(Folder, *Entries) ||
          (!InRepository && hasEntry(*Entries, ".git")))
        continue;
      Met += Entries->size();
      for (const FolderEntry &Entry : *Entries)
        if (std::string Path = joinPath(Folder, Entry.Name);
            Entry.Type == file_type::directory_file)
          Queue.push_back(std::move(Path));
        else if (!isToolkitHeader(Path, /*InToolkitFolder=*/false))
          Files.push_back(std::move(Path));
    }
  }
  return Files;
}

Error listTree(ArrayRef<std::string> Excludes, Project &Out) {
  Expected<Exclusions> Excluded = Exclusions::create(Excludes, Out.Root);
  if (!Excluded)
    return Excluded.takeError();
  Lister(std::move(*Excluded), Out).run();
  return Error::success();
}

} // namespace tex2obj
