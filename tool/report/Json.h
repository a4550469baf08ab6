// JSON that is valid whatever bytes the user's text has.

#ifndef TEX2OBJ_REPORT_JSON_H
#define TEX2OBJ_REPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace tex2obj {

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
llvm::json::Value jsonText(llvm::StringRef Bytes);

/// Prints indented JSON in which every control character is escaped.
void printJson(llvm::raw_ostream &OS, const llvm::json::Value &Document);

} // namespace tex2obj

#endif
