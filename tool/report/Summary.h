// The end of a text report: the totals, and what to do next.

#ifndef TEX2OBJ_REPORT_SUMMARY_H
#define TEX2OBJ_REPORT_SUMMARY_H

#include "tool/model/Migration.h"
#include "llvm/Support/raw_ostream.h"

namespace tex2obj {

/// Whether the migration was written anywhere, or only worked out.
enum class Tense { Done, Proposed };

/// Prints what was migrated and by which way, and what is left and why.
void printSummary(llvm::raw_ostream &OS, const Migration &Result, Tense When);

/// Each cause once, with its first place and its fix; nothing if there is none.
void printBuildStops(llvm::raw_ostream &OS,
                     llvm::ArrayRef<Diagnostic> Diagnostics,
                     llvm::StringRef WorkingDir);

struct NextStep {
  std::string Purpose;
  /// Ready for a shell; empty if there is nothing to type.
  std::string Command;
};

/// Prints nothing if there are no steps.
void printNextSteps(llvm::raw_ostream &OS, llvm::ArrayRef<NextStep> Steps);

} // namespace tex2obj

#endif
