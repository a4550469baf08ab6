#include <cuda_runtime.h>

#define GPU(name) cuda##name

void release(cudaArray *pixels) { GPU(FreeArray)(pixels); }
