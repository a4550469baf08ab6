// Inputs whose values are easy to predict, and a check of one warp's results.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CHECK(call) check((call), __FILE__, __LINE__)

const int N = 32;

inline void check(cudaError_t status, const char *file, int line) {
  if (status == cudaSuccess)
    return;
  fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
  exit(1);
}

// N elements on the device: first, first + 1, and so on.
template <class T = float> T *ramp(int first) {
  T values[N], *device;
  for (int i = 0; i < N; ++i)
    values[i] = T(first + i);
  CHECK(cudaMalloc(&device, sizeof values));
  CHECK(cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice));
  CHECK(cudaDeviceSynchronize());
  return device;
}

// The same values as an array of 4 rows of 8.
inline cudaArray *rampArray(int first, unsigned flags = 0) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row = 8 * sizeof(float);
  cudaArray *array;
  CHECK(cudaMallocArray(&array, &format, 8, 4, flags));
  CHECK(cudaMemcpy2DToArray(array, 0, 0, ramp(first), row, row, 4,
                            cudaMemcpyDeviceToDevice));
  CHECK(cudaDeviceSynchronize());
  return array;
}

// Prints the N results, and exits unless each is first + step * its index.
// Clears them, so that a launch which does nothing cannot pass.
inline void expect(const char *label, float *device, float first, float step,
                   bool prints = true) {
  float values[N];
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost));
  CHECK(cudaMemset(device, 0, sizeof values));
  CHECK(cudaDeviceSynchronize());
  if (prints)
    printf("%s: %g ... %g\n", label, values[0], values[N - 1]);
  for (int i = 0; i < N; ++i)
    if (values[i] != first + step * i) {
      printf("%s: element %d is %g, not %g\n", label, i, values[i],
             first + step * i);
      exit(1);
    }
}
