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

/// The parses that read any of \p Files. A few that read them all come first:
/// if those fail, the plan changes and the rest need not run.
std::array<std::vector<const UnitFacts *>, 2>
planChecks(llvm::ArrayRef<UnitFacts> Parses,
           const std::map<FileId, EditedFile> &Files);

/// A parse, and a hash of the edited text that it reads.
using CheckDigest = std::tuple<UnitId, MacroValues, size_t>;
CheckDigest digestOf(const UnitFacts &Facts,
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
