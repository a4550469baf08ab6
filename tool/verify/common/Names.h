// Reads mangled symbols, so that a kernel can be paired with its migrated self.

#ifndef TEX2OBJ_VERIFY_COMMON_NAMES_H
#define TEX2OBJ_VERIFY_COMMON_NAMES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace tex2obj::verifier {

/// A kernel's or variable's qualified name, without what a migration or a
/// rebuild changes: parameters, template arguments, anonymous namespaces and
/// nvcc's hashes.
std::string plainName(llvm::StringRef Symbol);

/// Empty where the symbol does not tell, as for `extern "C"`.
std::vector<std::string> parameterTypes(llvm::StringRef Symbol);

} // namespace tex2obj::verifier

#endif
