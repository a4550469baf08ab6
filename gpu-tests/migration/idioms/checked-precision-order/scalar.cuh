#pragma once

#ifdef DOUBLE_PRECISION
typedef double Scalar;
typedef texture<int2, 1> ScalarTexture;

__device__ inline Scalar fetchScalar(ScalarTexture from, int i) {
  const int2 halves = tex1Dfetch(from, i);
  return __hiloint2double(halves.y, halves.x);
}
#else
typedef float Scalar;
typedef texture<float, 1> ScalarTexture;

__device__ inline Scalar fetchScalar(ScalarTexture from, int i) {
  return tex1Dfetch(from, i);
}
#endif

// Each file that includes this has its own.
ScalarTexture masses;

static __global__ void readMasses(float *out) {
  out[threadIdx.x] = fetchScalar(masses, threadIdx.x);
}
