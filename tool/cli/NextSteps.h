// The commands that a report suggests, quoted for a shell.

#ifndef TEX2OBJ_CLI_NEXTSTEPS_H
#define TEX2OBJ_CLI_NEXTSTEPS_H

#include "tool/cli/Invocation.h"
#include "tool/report/Summary.h"

namespace tex2obj {

/// What to do after `migrate` or `check`. The commands repeat the options of
/// \p Call that decide the migration.
std::vector<NextStep> nextSteps(const Invocation &Call,
                                const Migration &Result);

} // namespace tex2obj

#endif
