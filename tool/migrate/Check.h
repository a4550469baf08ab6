#ifndef TEX2OBJ_MIGRATE_CHECK_H
#define TEX2OBJ_MIGRATE_CHECK_H

#include "tool/edit/Merge.h"
#include "tool/migrate/Audit.h"

namespace tex2obj {

/// An error that the migrated code has and the original had not.
struct Regression {
  /// In the original text.
  Site Where;
  std::string Message;
  /// The owners of the edits that most likely caused it.
  std::set<unsigned> Suspects;
};

/// Whether the parse behind \p Facts reads any of \p Files.
bool isAffected(const UnitFacts &Facts,
                const std::map<FileId, EditedFile> &Files);

/// The names, in the edited text, of the functions that hold no edit and no
/// sighting.
std::set<Site>
findUntouchedFunctions(const Draft &Out, llvm::ArrayRef<Sighting> Sightings,
                       const std::map<FileId, EditedFile> &Files);

/// Compares one parse's errors and overload choices before and after the edits.
std::vector<Regression>
findRegressions(const Draft &Out, const UnitFacts &Before,
                const UnitFacts &After,
                const std::map<FileId, EditedFile> &Files);

} // namespace tex2obj

#endif
