// Turns a settled attempt's edits into whole files, with the support files that
// they need. Nothing is written to disk.

#ifndef TEX2OBJ_MIGRATE_CHANGES_H
#define TEX2OBJ_MIGRATE_CHANGES_H

#include "tool/migrate/Attempt.h"
#include "tool/migrate/Checker.h"

namespace tex2obj {

/// Fills in Migration::Changes and parses them. False if that taught \p Known
/// something, so that the migration must be planned again.
bool applyAndCheck(const Attempt &Current,
                   llvm::ArrayRef<NameOccurrence> Occurrences, SourceTree &Tree,
                   Checker &Judge, Constraints &Known, Migration &Result);

} // namespace tex2obj

#endif
