// Finds the GPU, CUPTI and the libraries of the machine that runs a pack.

#ifndef TEX2OBJ_VERIFY_RUNNER_MACHINE_H
#define TEX2OBJ_VERIFY_RUNNER_MACHINE_H

#include "tool/verify/common/Settings.h"

namespace tex2obj::verifier {

/// The name of the first GPU. The error says why there is none.
llvm::Expected<std::string> findGpu();

/// Folders that may hold the current toolkit's libraries on this machine, the
/// likeliest first. All exist.
std::vector<std::string> currentLibraryFolders(const Settings &How);

/// A CUPTI library that loads, from \p Folders or the loader's own path.
llvm::Expected<std::string> findCupti(llvm::ArrayRef<std::string> Folders);

} // namespace tex2obj::verifier

#endif
