#include <cuda_texture_types.h>

texture<float> included;

inline void attach(const textureReference *any, float *data) {
  cudaBindTexture(0, any, data, &any->channelDesc);
}
