// A lambda for host and device fetches under #ifdef __CUDA_ARCH__.
// RUN: %check-migration --expect device-variable -- --extended-lambda | not grep warning:

#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

texture<float> table;

void run(float *data) {
  cudaBindTexture(0, table, data);
  thrust::tabulate(thrust::device, data, data + 8, [=] __host__ __device__(int i) {
#ifdef __CUDA_ARCH__
    return tex1Dfetch(table, i);
#else
    return 0.0f;
#endif
  });
}
