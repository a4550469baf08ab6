// A fix that would be wrong is left with a note, and costs no texture its parameter.
// RUN: %check-migration --expect removed-feature:4 --no-compile --fix-removed-apis | FileCheck %s

texture<float> table;
__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

__device__ float2 saturate(float2 v);
// CHECK: :[[@LINE+1]]:54: note: 'saturate' was removed: where CUDA's is meant, write __saturatef [removed-feature]
template <class T> __device__ T either(T v) { return saturate(v); }
__global__ void limit(float *a, float2 *b) { *a = either(*a), *b = either(*b); }

int megahertz(cudaDeviceProp properties) {
  // CHECK: :[[@LINE+1]]:14: note: 'clockRate' was removed: ask cudaDeviceGetAttribute
  properties.clockRate /= 1000;
  return properties.clockRate;
}

int run(float *data) {
  cudaBindTexture(0, table, data, 4);
  copy<<<1, 1>>>(data);
  return cudaThreadSynchronize();
}

// CHECK: :[[@LINE+1]]:67: note: 'cudaThreadExit' was removed: where CUDA's is meant, write cudaDeviceReset
int stop(bool cudaDeviceReset) { cudaUnbindTexture(table); return cudaThreadExit(); }
// CHECK: 1 by parameter
