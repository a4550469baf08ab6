#include "owner.h"

#include "tex2obj.h"
#include <cuda_runtime.h>

void release(cudaArray *pixels) { tex2obj::freeArray(pixels); }
