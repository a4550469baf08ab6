// What will still stop the build with CUDA 13, for each format of report.

#ifndef TEX2OBJ_REPORT_BUILDSTOPS_H
#define TEX2OBJ_REPORT_BUILDSTOPS_H

#include "tool/model/Diagnostic.h"
#include "llvm/Support/JSON.h"

namespace tex2obj {

struct BuildStopGroup {
  BuildStop Stop;
  Location First;
  size_t Count = 0;
};

/// By cause, in the order of their first places. Errors count too, by code.
std::vector<BuildStopGroup>
groupBuildStops(llvm::ArrayRef<Diagnostic> Diagnostics);
llvm::json::Array buildStopsAsJson(llvm::ArrayRef<Diagnostic> Diagnostics,
                                   llvm::StringRef WorkingDir);

} // namespace tex2obj

#endif
