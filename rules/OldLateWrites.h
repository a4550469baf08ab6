// Release 0.1.0's freeArray unbound an array, so its holders needed no list of
// late values. This finds the lists for such a tree. It has no references left
// to parse, so the search is in tokens, and errs towards a longer list, which
// only costs time at a bind.

#ifndef TEX2OBJ_RULES_OLDLATEWRITES_H
#define TEX2OBJ_RULES_OLDLATEWRITES_H

#include "tool/edit/Layout.h"
#include "tool/scan/Units.h"

namespace tex2obj {

/// The edits that hand each holder in \p Files its late values.
std::vector<Placed> foreseeOldLateWrites(const UnitList &Units,
                                         const SourceTree &Tree,
                                         llvm::ArrayRef<FileId> Files);

} // namespace tex2obj

#endif
