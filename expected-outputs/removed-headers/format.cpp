#include <cuda_runtime.h>

int bits(cudaChannelFormatDesc format) { return format.x; }
