// The report for scripts. Its fields are part of the tool's interface.

#ifndef TEX2OBJ_REPORT_JSONREPORT_H
#define TEX2OBJ_REPORT_JSONREPORT_H

#include "tool/model/Migration.h"
#include "llvm/Support/JSON.h"

namespace tex2obj {

/// What `check --format json` prints. docs/ci.md lists the fields.
llvm::json::Value makeJsonReport(const Migration &Result,
                                 llvm::StringRef WorkingDir);

} // namespace tex2obj

#endif
