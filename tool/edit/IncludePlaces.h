// Where a new #include goes in a file: at file scope, ahead of the user's
// macros, and under the #if that all its uses share.

#ifndef TEX2OBJ_EDIT_INCLUDEPLACES_H
#define TEX2OBJ_EDIT_INCLUDEPLACES_H

#include "tool/edit/Layout.h"
#include "tool/scan/Units.h"

namespace tex2obj {

/// \p Offsets are those of the uses, of which there is at least one.
Placed placeInclude(const SourceTree &Tree, const UnitList &Units,
                    const SourceFile &File, const std::set<uint32_t> &Offsets,
                    std::string Line);

} // namespace tex2obj

#endif
