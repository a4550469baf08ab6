// After an edit in place, a message must name the line as it now stands.

#ifndef TEX2OBJ_OUTPUT_MOVEDLINES_H
#define TEX2OBJ_OUTPUT_MOVEDLINES_H

#include "tool/model/Diagnostic.h"
#include "tool/model/FileChange.h"

namespace tex2obj {

/// Moves each of \p Diagnostics from its place in a file's old text to that in
/// the new.
void followEdits(llvm::ArrayRef<FileChange> Changes,
                 llvm::MutableArrayRef<Diagnostic> Diagnostics);

} // namespace tex2obj

#endif
