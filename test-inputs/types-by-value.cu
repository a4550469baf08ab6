// References go by value to device functions that are overloaded on their type.
// RUN: %check-migration | not grep warning:

texture<float, 2> plane;
texture<unsigned char, 3, cudaReadModeNormalizedFloat> volume;

__device__ float center(texture<float, 2> from) { return tex2D(from, 0, 0); }

template <class T, enum cudaTextureReadMode Mode>
__device__ float center(texture<T, 3, Mode> from) {
  return tex3D(from, 0, 0, 0);
}

__global__ void sum(float *out) { *out = center(plane) + center(volume); }

void run(cudaArray *flat, cudaArray *deep, float *out) {
  cudaBindTextureToArray(plane, flat);
  cudaBindTextureToArray(volume, deep);
  sum<<<1, 1>>>(out);
}
