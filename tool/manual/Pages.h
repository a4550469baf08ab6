// Files made at build time from the tables that the program itself runs on.

#ifndef TEX2OBJ_MANUAL_PAGES_H
#define TEX2OBJ_MANUAL_PAGES_H

#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

void printManPage(llvm::raw_ostream &OS);
void printBashCompletion(llvm::raw_ostream &OS);
void printZshCompletion(llvm::raw_ostream &OS);
/// docs/diagnostics.md.
void printDiagnosticsPage(llvm::raw_ostream &OS);

} // namespace tex2obj

#endif
