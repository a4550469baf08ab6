// `tex2obj verify`: builds both sides, then packs them or hands them to the
// runner. The user's trees are only read.

#ifndef TEX2OBJ_VERIFY_VERIFY_H
#define TEX2OBJ_VERIFY_VERIFY_H

#include "tool/migrate/Migrate.h"
#include "tool/model/ExitCode.h"

namespace tex2obj {

struct VerifyOptions {
  /// `--against DIR`: the migrated tree, in place of tex2obj's own migration.
  std::string Against;
  /// `--base REV`: the commit that is the original. The project is then the
  /// migrated tree.
  std::string Base;
  /// `--build CMD`: a shell command, run in each copy of the tree with the
  /// toolkit chosen through the environment. It needs RunCommand. Empty to
  /// compile the tree's sources into one program.
  std::string BuildCommand;
  /// `--run CMD`: a shell command, run in each built copy. Empty to run the one
  /// program, `./tex2obj-program`, with no arguments.
  std::string RunCommand;
  /// `--legacy-cuda DIR`: a toolkit older than CUDA 12. Empty for
  /// $TEX2OBJ_LEGACY_CUDA, then the one that tex2obj-get-legacy-cuda unpacks.
  std::string LegacyCuda;
  /// `-- FLAGS...`, as typed: they go to nvcc when there is no BuildCommand.
  std::vector<std::string> Flags;
  /// `--build-only`: build both sides, and run nothing.
  bool BuildOnly = false;
  /// `--pack DIR`: build, and write a new or empty folder whose `run` does the
  /// rest on a machine with a GPU. Empty to run here.
  std::string PackDir;
  /// `--legacy-only`: skip the migrated side's second build, with the current
  /// toolkit.
  bool LegacyOnly = false;
  /// `--ignore REGEX`, repeatable: lines of output and of written text files
  /// that match one of these POSIX extended expressions are dropped.
  std::vector<std::string> Ignore;
  /// `--tolerance X`: the relative difference up to which floating-point values
  /// agree; see compareValues. 0 compares bit for bit.
  double Tolerance = 0;
  /// `--timeout SECONDS`: the longest that one run of the program may take.
  unsigned TimeoutSeconds = 600;
  /// `--every N`: compare after every Nth texture launch. A difference is still
  /// traced to its launch. 0 compares each of the first thousands, and then
  /// ever fewer.
  unsigned Every = 0;
  /// `--format json`: print the verdict as JSON instead of text.
  bool Json = false;
};

/// Builds and runs the original and the migrated tree, and prints the verdict
/// on standard output. Both are only read. \p Input was loaded from \p Typed,
/// and the builds report to the migration's Progress. An error is one of usage
/// or of the environment.
llvm::Expected<ExitCode> verify(const Project &Input,
                                const ProjectOptions &Typed,
                                const MigrationOptions &HowToMigrate,
                                const VerifyOptions &Options);

} // namespace tex2obj

#endif
