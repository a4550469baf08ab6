// Colours, and the program's own messages.

#ifndef TEX2OBJ_CLI_TERMINAL_H
#define TEX2OBJ_CLI_TERMINAL_H

#include "tool/model/Diagnostic.h"
#include "tool/report/Escapes.h"
#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

/// Enables colours on a terminal, unless NO_COLOR is set.
void chooseColours(llvm::raw_ostream &OS);

/// Prints "tex2obj: LEVEL: MESSAGE" on standard error.
void printMessage(Severity Level, llvm::StringRef Message);

} // namespace tex2obj

#endif
