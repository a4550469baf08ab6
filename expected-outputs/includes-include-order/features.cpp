#include "first.h"
#include <cuda_runtime.h>

void drop(cudaArray *pixels) { cudaFreeArray(pixels); }
