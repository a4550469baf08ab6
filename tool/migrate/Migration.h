#ifndef TEX2OBJ_MIGRATE_MIGRATION_H
#define TEX2OBJ_MIGRATE_MIGRATION_H

#include "tool/inputs/Project.h"
#include "tool/output/FileChange.h"
#include "tool/report/Diagnostic.h"
#include <functional>

namespace tex2obj {

enum class Style { Header, Inline };

/// How a reference's handle reaches its fetches.
enum class Way {
  /// No device code reads it.
  Unread,
  Parameter,
  /// A functor's member or a lambda's capture.
  Member,
  DeviceVariable,
};

struct MigrationOptions {
  Style Output = Style::Header;
  bool FixRemovedApis = false;
  /// 0 for one for each core.
  unsigned Jobs = 0;
  /// Precompiled library headers and skipped bodies. Results are the same
  /// without them.
  bool Shortcuts = true;
  /// Called from any thread, but never from two at once.
  std::function<void(llvm::StringRef Stage, size_t Done, size_t Total)>
      Progress = [](llvm::StringRef, size_t, size_t) {};
};

/// One declared texture or surface reference.
struct ReferenceReport {
  Location Where;
  std::string Name;
  bool IsSurface = false;
  /// Why it was left; none if it was migrated.
  std::optional<Code> Refusal;
  Way Route = Way::Unread;
  /// Migrated without the support header.
  bool Inline = false;
};

struct Migration {
  /// Sorted by path. Nothing has been written.
  std::vector<FileChange> Changes;
  /// Both sorted by location.
  std::vector<ReferenceReport> References;
  std::vector<Diagnostic> Diagnostics;
  /// The qualified names, without template arguments, of the project's kernels
  /// that reach a migrated reference.
  std::vector<std::string> Kernels;
  /// A library's kernels, such as Thrust's, reach one too.
  bool ReachedFromLibraryKernels = false;
  /// The translation units, as listed in the database or found in the tree.
  /// Flags include the folders that were worked out from the tree.
  std::vector<CompileCommand> Units;
  /// Those of them that had to be parsed.
  std::vector<std::string> ParsedUnits;

  /// Whether any diagnostic is an error, which means that references remain.
  bool leavesReferences() const;
};

/// Works out the whole migration in memory, and parses the result to check it.
llvm::Expected<Migration> migrate(const Project &Input,
                                  const MigrationOptions &Options);

} // namespace tex2obj

#endif
