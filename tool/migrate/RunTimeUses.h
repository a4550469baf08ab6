// Finds references that are reached by name when the program runs, from raw
// tokens.

#ifndef TEX2OBJ_MIGRATE_RUNTIMEUSES_H
#define TEX2OBJ_MIGRATE_RUNTIMEUSES_H

#include "tool/plan/Plan.h"

namespace tex2obj {

/// Refuses the references that are named in text which no parse can follow: the
/// driver API's lookups, inline assembly, and source in strings.
std::vector<Refusal> refuseRunTimeUses(const Plan &Planned);

/// Whether --by-name would lift the refusal.
bool isLiftedByLeave(const Program &Linked, const Refusal &Finding);

/// Replaces all those with one, which names the option.
void offerByName(Plan &Planned);

} // namespace tex2obj

#endif
