// Each rewrite builds with both toolkits. Calls in their new form and old toolkits' branches stay.
// RUN: %check-migration --fix-removed-apis
// RUN: cd %t.migration/in-place/project && %legacy-nvcc -w -c *.cu -o %t.o

#include <cuda.h>
#include <nvToolsExt.h>
#include <thrust/functional.h>

struct Half : thrust::unary_function<float, float> {
  __device__ float operator()(argument_type x) const { return x / 2; }
};
struct Widen : thrust::unary_function<int, long> {
  typedef double result_type;
};
struct Named {};
class Pick
    : public thrust::binary_function<thrust::pair<int, int>, int, int>, public Named {
  int calls;
};
Pick::result_type picked;

__global__ void convert(float *out, int whole, unsigned count) {
  out[0] = int2float(whole) + uint2float(count, cudaRoundZero);
  out[1] = float2int(*out) + float2uint(*out, cudaRoundPosInf);
  out[2] = mulhi(whole, 3) + mulhi(whole, count);
}

void prepare(float *data, int device, CUcontext *context) {
  cudaMemAdvise(data, 4, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
  cudaMemPrefetchAsync(data, 4, device);
  cudaMemPrefetchAsync(data, 4, device + 1, 0);
  cuCtxCreate(context, CU_CTX_SCHED_AUTO, device);
#if CUDA_VERSION >= 13000
  cudaMemLocation gpu = {cudaMemLocationTypeDevice, device};
  cudaMemAdvise(data, 4, cudaMemAdviseSetAccessedBy, gpu);
  cudaMemPrefetchAsync(data, 4, gpu, 0);
  cuCtxCreate(context, NULL, 0, device);
#else
  cuCtxCreate(context, 0, device);
#endif
}

bool isFermi(CUjit_target target) {
  switch (target) {
  case CU_TARGET_COMPUTE_20:
    return true;
  default:
    return target == CU_TARGET_COMPUTE_21;
  }
}
