#include <stddef.h>
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "tex2obj.h"
#include <cuda_runtime.h>

void discard(cudaArray *pixels) { tex2obj::freeArray(pixels); }
