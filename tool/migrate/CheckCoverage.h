// Chooses the parses to repeat on the result. Most units that include an edited
// header would only show again what another has shown.

#ifndef TEX2OBJ_MIGRATE_CHECKCOVERAGE_H
#define TEX2OBJ_MIGRATE_CHECKCOVERAGE_H

#include "tool/edit/Merge.h"
#include "tool/migrate/Audit.h"

namespace tex2obj {

/// The parses that read an edited file.
struct CheckCoverage {
  /// Between them, these have each edit in each of its contexts: its branch and
  /// macro expansion, what its calls reach, and the macros that could touch it.
  std::vector<const UnitFacts *> Covering;
  std::vector<const UnitFacts *> Repeating;
};

CheckCoverage coverEdits(const EditSet &Edits,
                         llvm::ArrayRef<NameOccurrence> Occurrences,
                         llvm::ArrayRef<FileChange> SupportFiles,
                         llvm::function_ref<bool(unsigned Parse)> IsWanted);

} // namespace tex2obj

#endif
