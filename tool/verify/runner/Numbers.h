// Compares two lines of a program's output that differ only in their numbers.
#ifndef TEX2OBJ_VERIFY_RUNNER_NUMBERS_H
#define TEX2OBJ_VERIFY_RUNNER_NUMBERS_H

#include "tool/verify/common/Settings.h"

namespace tex2obj::verifier {

/// Whether each number that differs is what `__LINE__` gives for one statement
/// in the two trees.
bool differInLineNumbers(llvm::StringRef Original, llvm::StringRef Migrated,
                         const Settings &How);

/// The largest relative difference between their decimal fractions, beyond what
/// printing them rounded explains. Infinite if anything else differs.
double relativeDifference(llvm::StringRef Original, llvm::StringRef Migrated);

} // namespace tex2obj::verifier

#endif
