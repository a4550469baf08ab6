#include "first.h"
#include "tex2obj.h"
#include <cuda_runtime.h>

void drop(cudaArray *pixels) { tex2obj::freeArray(pixels); }
