// Turns the last attempt into what the reports show.

#ifndef TEX2OBJ_MIGRATE_OUTCOME_H
#define TEX2OBJ_MIGRATE_OUTCOME_H

#include "tool/migrate/Attempt.h"

namespace tex2obj {

/// Adds the references, diagnostics and units of a settled attempt.
void describeOutcome(const Attempt &Final, Migration &Result);

} // namespace tex2obj

#endif
