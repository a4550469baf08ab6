// Makes Clang see a unit as its own compiler would: with its flags' macros and
// include folders, and those that the compiler itself defines.

#ifndef TEX2OBJ_PARSE_UNITSETTINGS_H
#define TEX2OBJ_PARSE_UNITSETTINGS_H

#include "tool/parse/Prelude.h"
#include "tool/scan/Conditions.h"

namespace tex2obj {

/// \p Overrides win over the unit's own macros.
void applyUnitSettings(ParseSetup &Setup, const Unit &Parsed,
                       const MacroValues &Overrides, const Prelude &Headers);

} // namespace tex2obj

#endif
