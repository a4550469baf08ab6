#include "tool/scan/IncludeGraph.h"
#include "tool/inputs/Listing.h"
#include "tool/model/LegacyApi.h"
#include "tool/model/SupportFiles.h"
#include "tool/scan/Conditions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace tex2obj {
namespace {

using llvm::StringRef;
namespace path = llvm::sys::path;

std::string fold(StringRef Path) {
  llvm::SmallString<256> Folded(
      path::convert_to_slash(Path.lower(), path::Style::windows));
  path::remove_dots(Folded, /*remove_dot_dot=*/true);
  return Folded.str().str();
}

/// Whether the C or C++ library or the compiler has, or had, such a header.
bool isSystemHeader(StringRef Name) {
  static const std::string Multiarch =
      "/usr/include/" +
      llvm::Triple(llvm::sys::getProcessTriple()).getArchName().str() +
      "-linux-gnu";
  return !Name.contains('.') || isRemovedHeader(Name) ||
         llvm::is_contained(
             {"float.h", "stdarg.h", "stdbool.h", "stddef.h", "omp.h"}, Name) ||
         Name.ends_with("intrin.h") ||
         llvm::sys::fs::exists("/usr/include/" + Name) ||
         llvm::sys::fs::exists(Multiarch + "/" + Name);
}

} // namespace

unsigned sharedFolders(StringRef A, StringRef B) {
  const auto Mismatch = std::ranges::mismatch(A, B);
  return A.take_front(Mismatch.in1 - A.begin()).count('/');
}

bool Closure::contains(FileId File) const {
  return llvm::binary_search(Files, File);
}

IncludeGraph::IncludeGraph(const Project &Input, SourceTree &Tree)
    : Input(Input), Tree(Tree) {
  for (const std::string &File :
       llvm::concat<const std::string>(Input.Files, Input.ReadOnlyFiles)) {
    ByFoldedName[path::filename(File).lower()].push_back(File);
    for (StringRef Part = File;
         !Part.empty() && ByFoldedPath.try_emplace(Part.lower(), Part).second;)
      Part = path::parent_path(Part);
  }
}

std::string IncludeGraph::respell(StringRef Path) const {
  return ByFoldedPath.lookup(fold(Path));
}

FileId IncludeGraph::openIn(StringRef Dir, StringRef Name) {
  const std::string Path =
      path::is_absolute(Name) ? Name.str() : (Dir + "/" + Name).str();
  if (const FileId Exact = Tree.open(Path); Exact != NoFile) {
    if (llvm::SmallString<256> Folder;
        Path != Tree[Exact].Path && llvm::sys::fs::is_symlink_file(Path) &&
        !llvm::sys::fs::real_path(path::parent_path(Path), Folder) &&
        Folder != path::parent_path(Tree[Exact].Path))
      LinkFolders[Exact].insert(Folder.str().str());
    return Exact;
  }
  const std::string Respelled = respell(Path);
  return Respelled.empty() ? NoFile : Tree.open(Respelled);
}

const IncludeGraph::PathsByName &IncludeGraph::filesAround() {
  if (!Around) {
    Around = listFilesAround(Input.Root);
    for (const std::string &File : *Around)
      AroundByFoldedName[path::filename(File).lower()].push_back(File);
  }
  return AroundByFoldedName;
}

IncludeGraph::Target IncludeGraph::nearest(StringRef From, StringRef Name,
                                           const PathsByName &Among) {
  const std::string Folded = fold(Name);
  StringRef Tail = Folded;
  // "../x.h" may be relative to an include folder.
  unsigned Ups = 0;
  while (Tail.consume_front("../"))
    ++Ups;
  const auto Candidates = Among.find(path::filename(Tail));
  if (Candidates == Among.end())
    return {};
  StringRef Best;
  const auto Rank = [&](StringRef Word) {
    return std::tuple(Word.ends_with(Name), sharedFolders(From, Word),
                      -static_cast<int>(Word.count('/')));
  };
  for (const StringRef Word : Candidates->second)
    if (Word.ends_with_insensitive(("/" + Tail).str()) &&
        (Best.empty() || Rank(Word) > Rank(Best)))
      Best = Word;
  if (Best.empty())
    return {};
  StringRef Dir = Best.drop_back(Tail.size() + 1);
  if (Ups > 0) {
    // Any folder that deep will do.
    const auto Deeper = llvm::find_if(Input.Files, [&](StringRef Word) {
      return Word.starts_with((Dir + "/").str()) &&
             Word.count('/') == Dir.count('/') + Ups + 1;
    });
    if (Deeper == Input.Files.end())
      return {};
    Dir = path::parent_path(*Deeper);
  }
  return {Tree.open(Best), Dir.str()};
}

std::vector<FileId> IncludeGraph::endingAs(StringRef Tail) const {
  std::vector<FileId> Files;
  for (const StringRef Word : ByFoldedName.lookup(path::filename(Tail).lower()))
    if (const FileId File =
            Word.ends_with(("/" + Tail).str()) ? Tree.open(Word) : NoFile;
        File != NoFile)
      Files.push_back(File);
  return Files;
}

bool IncludeGraph::isLibraryHeader(const IncludeDirective &Directive,
                                   const CompileFlags &Flags) const {
  const auto Holds = [&](StringRef Dir) {
    return llvm::sys::fs::is_regular_file(Dir + "/" + Directive.Name);
  };
  return llvm::any_of(Input.Cuda.IncludeDirs, Holds) ||
         llvm::any_of(Flags.SystemIncludeDirs, Holds) ||
         (Directive.Angled && Holds("/usr/include") &&
          !StringRef(Directive.Name).contains('/'));
}

IncludeGraph::Target IncludeGraph::resolve(StringRef From,
                                           const IncludeDirective &Directive,
                                           const CompileFlags &Flags) {
  if (!Directive.Angled)
    if (const FileId Beside = openIn(path::parent_path(From), Directive.Name);
        Beside != NoFile)
      return {Beside};
  for (const std::string &Dir : Flags.IncludeDirs)
    if (!llvm::sys::fs::exists(Dir + "/cuda_runtime.h"))
      if (const FileId File = openIn(Dir, Directive.Name); File != NoFile)
        return {File};
  if (isLibraryHeader(Directive, Flags))
    return {};
  if (Target Reached = nearest(From, Directive.Name, ByFoldedName);
      Reached.File != NoFile || isSystemHeader(Directive.Name) ||
      isSupportFile(Directive.Name))
    return Reached;
  Target Reached = nearest(From, Directive.Name, filesAround());
  Reached.IsMissing = Reached.File == NoFile;
  return Reached;
}

FileId IncludeGraph::find(StringRef From, StringRef Name) {
  return resolve(From, {.Name = Name.str()}, Input.Flags).File;
}

Closure IncludeGraph::closureOf(FileId Main, const CompileFlags &Flags) {
  Closure Result;
  const std::string SearchPath = llvm::join(Flags.IncludeDirs, "\n") + "\n" +
                                 llvm::join(Flags.SystemIncludeDirs, "\n");
  llvm::DenseSet<FileId> Seen;
  const auto Reach = [&](FileId File) {
    if (File != NoFile && Seen.insert(File).second)
      Result.Files.push_back(File);
  };
  const auto Follow = [&](const Target &Reached) {
    if (!Reached.Dir.empty() &&
        !llvm::is_contained(Result.FoundDirs, Reached.Dir))
      Result.FoundDirs.push_back(Reached.Dir);
    Reach(Reached.File);
  };
  Reach(Main);
  for (const std::string &Forced : Flags.ForcedIncludes) {
    const Target Reached =
        path::is_absolute(Forced)
            ? Target{Tree.open(Forced), "", !llvm::sys::fs::exists(Forced)}
            : resolve(Tree[Main].Path, {.Name = Forced, .Angled = true}, Flags);
    Follow(Reached);
    if (Reached.IsMissing)
      Result.Missing.push_back({{Main, 0}, Forced});
    if (Reached.File == NoFile)
      Result.LibraryHeaders.push_back(Forced);
  }
  for (size_t Next = 0; Next < Result.Files.size();) {
    const SourceFile &From = Tree[Result.Files[Next++]];
    for (const IncludeDirective &Directive : From.Directives.Includes) {
      const auto [Entry, IsNew] =
          Resolved.try_emplace((llvm::Twine(From.Id) + ":" +
                                llvm::Twine(Directive.Begin) + SearchPath)
                                   .str());
      if (IsNew && !isDead(Tree.conditionsAt({From.Id, Directive.Begin})))
        Entry->second = resolve(From.Path, Directive, Flags);
      const Target &Reached = Entry->second;
      if (Reached.File == NoFile && Directive.IsComputed)
        for (const FileId File :
             endingAs(StringRef(Directive.Name).split('/').second)) {
          Result.Edges.push_back({From.Id, File, &Directive});
          Reach(File);
        }
      if (Reached.File == NoFile) {
        Result.LibraryHeaders.push_back(Directive.Name);
        if (Reached.IsMissing && !Directive.IsComputed)
          Result.Missing.push_back(
              {{From.Id, Directive.Begin}, Directive.Name, Directive.Angled});
        continue;
      }
      Result.Edges.push_back({From.Id, Reached.File, &Directive});
      Follow(Reached);
    }
  }
  llvm::sort(Result.Files);
  llvm::sort(Result.LibraryHeaders);
  Result.LibraryHeaders.erase(llvm::unique(Result.LibraryHeaders),
                              Result.LibraryHeaders.end());
  return Result;
}

} // namespace tex2obj
