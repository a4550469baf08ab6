// A patch on a terminal.

#ifndef TEX2OBJ_REPORT_PATCHVIEW_H
#define TEX2OBJ_REPORT_PATCHVIEW_H

#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

/// Prints a unified diff for a person to read: printable, and in colour if
/// \p OS has colours enabled. The result may not apply.
void showPatch(llvm::raw_ostream &OS, llvm::StringRef Patch);

} // namespace tex2obj

#endif
