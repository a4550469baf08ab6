// Compares a parse of the result with the original's, and blames edits for what
// is new.

#ifndef TEX2OBJ_MIGRATE_REGRESSIONS_H
#define TEX2OBJ_MIGRATE_REGRESSIONS_H

#include "rules/Rule.h"
#include "tool/edit/Merge.h"

namespace tex2obj {

/// An error that the migrated code has and the original had not.
struct Regression {
  /// In the original text.
  Site Where;
  std::string Message;
  /// The owners of the edits that most likely caused it.
  std::set<Owner> Suspects;
};

/// Compares one parse's errors and overload choices before and after the edits.
std::vector<Regression> findRegressions(const EditSet &Edits,
                                        const UnitFacts &Before,
                                        const UnitFacts &After,
                                        const EditedFiles &Files);

/// Drops the suspects that are fixes. Moves the others to their next way of
/// passing, or refuses them if there is none.
void learnFrom(const Regression &Regressed, const Plan &Failed,
               Constraints &Known);

} // namespace tex2obj

#endif
