// Keeps edits out of text that is also compiled without CUDA, where a handle's
// type means nothing: as OpenCL, or as C++ with no CUDA header.

#ifndef TEX2OBJ_MIGRATE_SHAREDTEXT_H
#define TEX2OBJ_MIGRATE_SHAREDTEXT_H

#include "tool/migrate/Audit.h"

namespace tex2obj {

class SharedText {
public:
  SharedText(const SourceTree &Tree, UnitList &Units)
      : Tree(Tree), Units(Units) {}

  void review(const EditSet &Edits, AuditResult &Result);

private:
  /// One compilation without CUDA.
  struct Build {
    /// As a message names it.
    std::string Name;
    bool IsCxx = false;
    /// CUDA's words for which it has macros, such as `__global__`.
    llvm::StringSet<> Defined;
  };
  void findOtherDeviceBuilds();
  /// The files that an OpenCL host names in its strings.
  void findFilesLoadedBy(const SourceFile &Host);
  void findBuildsOf(FileId File);
  /// Notes the files that \p NewBuild compiles, starting from \p Main.
  void addBuild(Build NewBuild, const SourceFile &Main,
                const Closure &Includes);
  static bool compiles(const Build &Other, const SourceFile &File,
                       uint32_t Offset);

  const SourceTree &Tree;
  UnitList &Units;
  std::deque<Build> Builds;
  std::multimap<FileId, const Build *> BuildsOf;
  std::set<FileId> Studied;
  std::set<UnitId> StudiedUnits;
  bool TreeTestsForOpenCl = false;
};

} // namespace tex2obj

#endif
