// Turns a folder of built trees into one that runs on another machine.

#ifndef TEX2OBJ_VERIFY_PACK_H
#define TEX2OBJ_VERIFY_PACK_H

#include "tool/inputs/Project.h"
#include "tool/verify/common/Settings.h"

namespace tex2obj::verifier {

/// The folder with the runner and its libraries, found relative to this
/// program.
llvm::Expected<std::string> findGpuHalf();

/// Adds to a folder of built trees all that running them elsewhere takes: the
/// runner as `run`, its libraries, the settings, and those of the legacy
/// toolkit's shared libraries that the programs load. Returns the names of
/// those of which that toolkit has only a stub, enough to link but not to run.
llvm::Expected<std::vector<std::string>>
completePack(const std::string &Pack, const std::string &GpuHalf,
             const Toolkit &Legacy, const Settings &How);

/// Makes hard links of the files that are the same in each built tree, such as
/// a project's data.
llvm::Error shareEqualFiles(const std::string &Pack);

} // namespace tex2obj::verifier

#endif
