#include <cuda_runtime.h>

inline void release(const texture<float> &table) { cudaUnbindTexture(table); }
