// Splits the command lines of compile databases and option files. Nothing is
// expanded or run.

#ifndef TEX2OBJ_INPUTS_COMMANDLINE_H
#define TEX2OBJ_INPUTS_COMMANDLINE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace tex2obj {

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// Splits at blanks, and removes quotes and backslashes as a shell does.
std::vector<std::string> splitWords(llvm::StringRef Text);

/// Splits an nvcc option's value at commas that are not escaped, in double
/// quotes or in parentheses. Empty items are dropped.
std::vector<std::string> splitList(llvm::StringRef Value);

} // namespace tex2obj

#endif
