// A shared library with hidden symbols, so with its own copy of the header.
#ifndef TEX2OBJ_UNITTESTS_RUNTIME_OTHERLIBRARY_H
#define TEX2OBJ_UNITTESTS_RUNTIME_OTHERLIBRARY_H

#include <cuda_runtime.h>

[[gnu::visibility("default")]] cudaError_t
freeInOtherLibrary(cudaArray_t Array);

#endif
