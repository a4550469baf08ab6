// A lambda for host and device fetches under #ifdef __CUDA_ARCH__.
// RUN: %check-migration --expect device-variable -- --extended-lambda | not grep warning:

#include "tex2obj.h"
#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

void run(float *data) {
  table.bind(0, data);
  thrust::tabulate(thrust::device, data, data + 8, [=] __host__ __device__(int i) {
#ifdef __CUDA_ARCH__
    return tex1Dfetch<float>(table_object, i);
#else
    return 0.0f;
#endif
  });
}
