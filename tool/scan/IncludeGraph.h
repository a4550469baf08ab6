// Resolves #include lines without a parse. It errs towards including too much.

#ifndef TEX2OBJ_SCAN_INCLUDEGRAPH_H
#define TEX2OBJ_SCAN_INCLUDEGRAPH_H

#include "tool/scan/SourceTree.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace tex2obj {

/// What a file includes, in any branch that is not dead.
struct Closure {
  struct Edge {
    FileId From, To;
    const IncludeDirective *Directive;
  };

  /// The file itself too; sorted.
  std::vector<FileId> Files;
  std::vector<Edge> Edges;
  /// The folders to search that the flags lack.
  std::vector<std::string> FoundDirs;
  /// Names that lead to no project file, sorted.
  std::vector<std::string> LibraryHeaders;

  struct MissingHeader {
    /// The file's start, for an -include.
    Site Where;
    std::string Name;
    bool Angled = false;
  };
  /// Those of them that no library has either.
  std::vector<MissingHeader> Missing;

  bool contains(FileId File) const;
};

/// Finds included files as the project's build would, without knowing it: by
/// the flags, or else as the nearest file whose path ends so: under the root,
/// or failing that, beside it or in its repository.
class IncludeGraph {
public:
  IncludeGraph(const Project &Input, SourceTree &Tree);

  Closure closureOf(FileId Main, const CompileFlags &Flags);
  /// What `#include "Name"` means in a file at \p From, which need not be C++.
  FileId find(llvm::StringRef From, llvm::StringRef Name);
  /// The files under the root whose paths end with \p Tail.
  std::vector<FileId> endingAs(llvm::StringRef Tail) const;
  /// The other folders from which an #include has reached \p File, by a link.
  /// The compiler looks there for the files that it includes in turn.
  std::set<std::string> linkFoldersOf(FileId File) const {
    return LinkFolders.lookup(File);
  }

  /// The file or folder that Windows would open for \p Path; empty for none.
  std::string respell(llvm::StringRef Path) const;

private:
  struct Target {
    FileId File = NoFile;
    /// The folder to search for it, unless the flags have it.
    std::string Dir;
    /// Not even a library has it.
    bool IsMissing = false;
  };
  /// Paths, by their file's name in lower case.
  using PathsByName = llvm::StringMap<std::vector<llvm::StringRef>>;

  Target resolve(llvm::StringRef From, const IncludeDirective &Directive,
                 const CompileFlags &Flags);
  Target nearest(llvm::StringRef From, llvm::StringRef Name,
                 const PathsByName &Among);
  const PathsByName &filesAround();

  FileId openIn(llvm::StringRef Dir, llvm::StringRef Name);
  bool isLibraryHeader(const IncludeDirective &Directive,
                       const CompileFlags &Flags) const;

  const Project &Input;
  SourceTree &Tree;
  /// Keyed in lower case.
  llvm::StringMap<std::string> ByFoldedPath;
  PathsByName ByFoldedName, AroundByFoldedName;
  /// Listed when a header is first missed.
  std::optional<std::vector<std::string>> Around;
  /// Keyed by including folder, name and search path.
  llvm::StringMap<Target> Resolved;
  llvm::DenseMap<FileId, std::set<std::string>> LinkFolders;
};

/// How many leading folders two paths share.
unsigned sharedFolders(llvm::StringRef A, llvm::StringRef B);

} // namespace tex2obj

#endif
