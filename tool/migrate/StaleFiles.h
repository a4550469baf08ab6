// An excluded source still counts as a caller. But one that is in the way, and
// has removed API of its own, cannot be built with CUDA 12 whatever is done.

#ifndef TEX2OBJ_MIGRATE_STALEFILES_H
#define TEX2OBJ_MIGRATE_STALEFILES_H

#include "tool/plan/Plan.h"

namespace tex2obj {

/// Such units among the causes of the plan's findings and of \p Refusals, each
/// with a note.
std::map<UnitId, Diagnostic> findStaleUnits(const Plan &Planned,
                                            llvm::ArrayRef<Refusal> Refusals);

} // namespace tex2obj

#endif
