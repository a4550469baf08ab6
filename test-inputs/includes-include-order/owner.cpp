#include "owner.h"

#include <cuda_runtime.h>

void release(cudaArray *pixels) { cudaFreeArray(pixels); }
