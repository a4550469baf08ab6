// The words that all reports use for a reference and its fate.

#ifndef TEX2OBJ_REPORT_REFERENCES_H
#define TEX2OBJ_REPORT_REFERENCES_H

#include "tool/model/Migration.h"

namespace tex2obj {

/// The word for a way in JSON and SARIF, such as "device-variable".
llvm::StringRef wayName(HandlePassing Passing);
/// The same in a sentence, such as "by device-side variable".
llvm::StringRef wayPhrase(HandlePassing Passing);

/// "texture" or "surface".
llvm::StringRef kindName(const ReferenceReport &Reference);

/// What `check` says of a reference: whether it can be migrated, and how.
std::string describe(const ReferenceReport &Reference);

} // namespace tex2obj

#endif
