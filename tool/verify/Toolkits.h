// Finds the legacy toolkit, and points a build at either toolkit.

#ifndef TEX2OBJ_VERIFY_TOOLKITS_H
#define TEX2OBJ_VERIFY_TOOLKITS_H

#include "tool/inputs/Project.h"
#include <map>

namespace tex2obj::verifier {

/// The toolkit that `--legacy-cuda`, given as \p Named, or its defaults choose.
llvm::Expected<Toolkit> findLegacyToolkit(llvm::StringRef Named);

/// The variables by which Makefiles and CMake commonly find a toolkit.
std::map<std::string, std::string> environmentFor(const Toolkit &Cuda);

/// Such as "CUDA 11.8".
std::string nameOf(const Toolkit &Cuda);

} // namespace tex2obj::verifier

#endif
