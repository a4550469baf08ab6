// What `tex2obj explain` prints.

#ifndef TEX2OBJ_REPORT_EXPLANATION_H
#define TEX2OBJ_REPORT_EXPLANATION_H

#include "tool/model/Diagnostic.h"
#include "llvm/Support/Error.h"

namespace tex2obj {

/// Prints the cause, example and fix of the code called \p Name. For an unknown
/// one, the error suggests the nearest.
llvm::Error printExplanation(llvm::raw_ostream &OS, llvm::StringRef Name);

/// Prints each code and its severity.
void printCodes(llvm::raw_ostream &OS);

} // namespace tex2obj

#endif
