// The two source trees that a verification builds. The second is tex2obj's own
// migration of the first, unless --against or --base names one.
#ifndef TEX2OBJ_VERIFY_TREES_H
#define TEX2OBJ_VERIFY_TREES_H

#include "tool/verify/Verify.h"
#include "tool/verify/common/Process.h"

namespace tex2obj::verifier {

/// A project as it lies on disk, with changes that only its copies get.
struct SourceVersion {
  Project Input;
  std::vector<FileChange> Changes;
};

struct Trees {
  SourceVersion Original, Migrated;
  /// What became of each reference, if the migration is tex2obj's own.
  std::optional<Migration> Own;
};

llvm::Expected<Trees> withOwnMigration(const Project &Input,
                                       const MigrationOptions &HowToMigrate);

/// By --against or --base. \p Input was loaded from \p Typed. A commit's files
/// go under \p Work.
llvm::Expected<Trees> withGivenTree(const Project &Input,
                                    const ProjectOptions &Typed,
                                    const VerifyOptions &Options,
                                    const Scratch &Work);

/// The translation units, as listed in the database or found in the tree. Their
/// flags include the folders that were worked out from the tree.
std::vector<CompileCommand> unitsOf(const Project &Input, unsigned Jobs);

} // namespace tex2obj::verifier

#endif
