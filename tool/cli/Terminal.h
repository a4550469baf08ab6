#ifndef TEX2OBJ_CLI_TERMINAL_H
#define TEX2OBJ_CLI_TERMINAL_H

#include "tool/report/Diagnostic.h"
#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

/// Whether \p OS is a terminal that understands escape sequences.
bool takesEscapes(const llvm::raw_ostream &OS);

/// Enables colours on a terminal, unless NO_COLOR is set.
void chooseColours(llvm::raw_ostream &OS);

/// Prints "tex2obj: LEVEL: MESSAGE" on standard error.
void printMessage(Severity Level, llvm::StringRef Message);

} // namespace tex2obj

#endif
