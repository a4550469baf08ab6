// Keeps what the author lined up in its column when edits change a line's
// length: the further lines of a list, and a macro's backslashes.

#ifndef TEX2OBJ_EDIT_ALIGNMENT_H
#define TEX2OBJ_EDIT_ALIGNMENT_H

#include "tool/edit/Edit.h"
#include "tool/scan/SourceTree.h"

namespace tex2obj {

/// The further edits that this takes. \p Edits must have no conflict.
std::vector<Edit> realign(llvm::ArrayRef<Edit> Edits, const SourceTree &Tree);

} // namespace tex2obj

#endif
