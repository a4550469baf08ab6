// Finds the CUDA toolkit whose headers are parsed.

#ifndef TEX2OBJ_INPUTS_TOOLKIT_H
#define TEX2OBJ_INPUTS_TOOLKIT_H

#include "tool/inputs/Project.h"

namespace tex2obj {

/// Reads a toolkit in NVIDIA's, Debian's or conda's layout.
llvm::Expected<Toolkit> readToolkit(llvm::StringRef Root);

/// The folders that findToolkit tries, in order.
std::vector<std::string> toolkitCandidates();

/// The toolkit in \p CudaPath or, if that is empty, the first one found.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef CudaPath);

/// Whether \p Folder holds the headers of some version of the CUDA runtime.
bool holdsToolkitHeaders(llvm::StringRef Folder);

} // namespace tex2obj

#endif
