// Where a new #include goes in a file: at file scope, ahead of the user's
// macros, and under the #if that all its uses share.

#ifndef TEX2OBJ_RULES_INCLUDEPLACES_H
#define TEX2OBJ_RULES_INCLUDEPLACES_H

#include "rules/Rule.h"

namespace tex2obj {

/// \p Offsets are those of the uses, of which there is at least one.
Placed placeInclude(const Draft &Out, const SourceFile &File,
                    const std::set<uint32_t> &Offsets, std::string Line);

} // namespace tex2obj

#endif
