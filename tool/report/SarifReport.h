// The report for code scanning, with the fields that GitHub requires.

#ifndef TEX2OBJ_REPORT_SARIFREPORT_H
#define TEX2OBJ_REPORT_SARIFREPORT_H

#include "tool/model/Migration.h"
#include "llvm/Support/JSON.h"

namespace tex2obj {

/// A SARIF 2.1.0 log with a result for each reference and each diagnostic.
/// Files under \p WorkingDir are named relative to it.
llvm::json::Value makeSarifReport(const Migration &Result,
                                  llvm::StringRef WorkingDir,
                                  llvm::StringRef ToolVersion);

} // namespace tex2obj

#endif
