// Finds the translation units, and which of them may form one program.

#ifndef TEX2OBJ_SCAN_UNITS_H
#define TEX2OBJ_SCAN_UNITS_H

#include "tool/model/Ids.h"
#include "tool/scan/IncludeGraph.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <map>
#include <set>

namespace tex2obj {

/// A translation unit.
struct Unit {
  FileId Main = NoFile;
  Language Lang = Language::Cuda;
  CompileFlags Flags;
  /// Its flags are the build's own, so one that is absent was not given.
  bool FromDatabase = false;
  /// A header or fragment that no unit reaches, parsed by itself.
  bool IsOrphan = false;
  /// Its `texture<T>` is another library's.
  bool MeansOtherTextures = false;
  Closure Includes;
  /// Switches that any build with CUDA must have set, where the flags are
  /// unknown.
  std::set<std::string> AssumedMacros;
  /// The nearest folder around it that holds a `main`; empty for none.
  std::string ProgramFolder;
};

/// The units that the database lists, and the tree's other sources that no
/// file includes.
class UnitList {
public:
  UnitList(const Project &Input, SourceTree &Tree);
  /// For units whose files are in \p Tree only.
  UnitList(const Project &Input, SourceTree &Tree, std::vector<Unit> Given);

  const Unit &operator[](UnitId Id) const { return Units[Id]; }
  UnitId size() const { return Units.size(); }
  const IncludeGraph &graph() const { return Graph; }
  IncludeGraph &graph() { return Graph; }

  const Project &project() const { return Input; }

  /// Files to parse by themselves so as to reach \p Files: for each, an
  /// outermost header that includes it, since a fragment may not stand alone.
  std::set<FileId> outermostOf(const std::set<FileId> &Files);
  UnitId addOrphan(FileId File);
  /// From now on the unit includes nothing, not even its own file.
  void retire(UnitId Id);
  /// Whether a file that is compiled with \p File defines that macro.
  bool definesMacro(FileId File, llvm::StringRef Name) const;

  /// The units whose closure holds \p File.
  llvm::ArrayRef<UnitId> including(FileId File) const;
  /// The headers that no unit includes, and that another -I or macro could put
  /// in place of one of this unit's.
  llvm::ArrayRef<FileId> standInsFor(UnitId Id) const;
  /// Whether no unit of the project's own includes \p File.
  bool isOnlyInOrphans(FileId File) const;
  /// Whether nvcc compiles every unit that holds \p File as CUDA.
  bool isOnlyCuda(FileId File) const;
  /// False where the layout shows them to be parts of different programs.
  bool mayLink(UnitId A, UnitId B) const;
  /// The same for files. One that no unit includes may be in any program.
  bool mayLinkFiles(FileId A, FileId B) const;

private:
  UnitId add(Unit Compiled);
  Unit make(FileId Main, Language Lang, const CompileFlags &Flags);
  void findPrograms();

  const Project &Input;
  SourceTree &Tree;
  IncludeGraph Graph;
  std::deque<Unit> Units;
  llvm::DenseMap<FileId, std::vector<UnitId>> Includers;
  llvm::StringSet<> ProgramFolders;
  mutable llvm::StringMap<std::vector<FileId>> MacroDefiners;
  mutable std::map<UnitId, std::vector<FileId>> KnownStandIns;
};

} // namespace tex2obj

#endif
