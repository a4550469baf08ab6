// What a migration is asked for, and what it comes to. Plain data, for every
// command and report.

#ifndef TEX2OBJ_MODEL_MIGRATION_H
#define TEX2OBJ_MODEL_MIGRATION_H

#include "tool/model/CompileCommand.h"
#include "tool/model/Diagnostic.h"
#include "tool/model/FileChange.h"
#include <functional>

namespace tex2obj {

enum class Style { Header, Inline };

/// How a reference's handle reaches its fetches.
enum class HandlePassing {
  /// No device code reads it.
  Unread,
  Parameter,
  /// A functor's member or a lambda's capture.
  Member,
  DeviceVariable,
};

/// Which stage's result to print, for those who work on the tool.
enum class DumpedStage { Nothing, Facts, Plan };

struct MigrationOptions {
  Style Output = Style::Header;
  bool FixRemovedApis = false;
  /// Also migrate the kernel files that other languages load.
  bool ByName = false;
  /// As "80" for sm_80, in rising order. With none, build files stay as they
  /// are.
  std::vector<std::string> Architectures;
  /// 0 for one for each core.
  unsigned Jobs = 0;
  /// Precompiled library headers and skipped bodies. Results are the same
  /// without them.
  bool Shortcuts = true;
  DumpedStage Dump = DumpedStage::Nothing;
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
  HandlePassing Passing = HandlePassing::Unread;
  /// Migrated without the support header.
  bool Inline = false;
  /// The host finds it by its name, as the driver API does.
  bool IsFoundByName = false;
};

struct Migration {
  /// Sorted by path. Nothing has been written.
  std::vector<FileChange> Changes;
  /// Both sorted by location.
  std::vector<ReferenceReport> References;
  std::vector<Diagnostic> Diagnostics;
  /// The translation units, as listed in the database or found in the tree.
  /// Flags include the folders that were worked out from the tree.
  std::vector<CompileCommand> Units;
  /// The text that MigrationOptions::Dump asks for.
  std::string Dump;

  /// Whether any diagnostic is an error, which means that references remain.
  bool leavesReferences() const { return firstError(Diagnostics) != nullptr; }
};

} // namespace tex2obj

#endif
