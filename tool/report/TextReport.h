// References and diagnostics, in the form that editors can follow.

#ifndef TEX2OBJ_REPORT_TEXTREPORT_H
#define TEX2OBJ_REPORT_TEXTREPORT_H

#include "tool/model/Migration.h"
#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

/// Prints "LEVEL: ", in a compiler's colours.
void printSeverity(llvm::raw_ostream &OS, Severity Level);

/// Prints as a compiler does, with the source line and a caret. The first
/// diagnostic of each code also says what to do.
void printDiagnostics(llvm::raw_ostream &OS,
                      llvm::ArrayRef<Diagnostic> Diagnostics,
                      llvm::StringRef WorkingDir);

/// Prints a located line for each reference.
void printReferences(llvm::raw_ostream &OS,
                     llvm::ArrayRef<ReferenceReport> References,
                     llvm::StringRef WorkingDir);

} // namespace tex2obj

#endif
