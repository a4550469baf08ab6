// Declares a holder in the branches of an #if that lack its reference, so that
// launches need no #if.

#ifndef TEX2OBJ_PLAN_PLACEHOLDERS_H
#define TEX2OBJ_PLAN_PLACEHOLDERS_H

#include "tool/plan/Plan.h"

namespace tex2obj {

/// Makes sure that \p Unit declares the holder wherever \p Holding holds, if
/// only as one that is never bound. Why that cannot be done; empty if it is.
llvm::StringRef addPlaceholders(Plan &Planned, ReferenceId Id, UnitId Unit,
                                llvm::ArrayRef<std::string> Holding);

} // namespace tex2obj

#endif
