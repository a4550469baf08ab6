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
  std::set<unsigned> Suspects;
  /// Or else the stand-alone fixes that did.
  std::set<Site> Fixes;
};

/// Compares one parse's errors and overload choices before and after the edits.
std::vector<Regression> findRegressions(const Draft &Out,
                                        const UnitFacts &Before,
                                        const UnitFacts &After,
                                        const EditedFiles &Files);

} // namespace tex2obj

#endif
