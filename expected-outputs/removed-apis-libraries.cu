// Each rewrite builds with both toolkits. Calls in their new form and old toolkits' branches stay.
// RUN: %check-migration --fix-removed-apis
// RUN: cd %t.migration/in-place/project && %legacy-nvcc -w -c *.cu -o %t.o

#include "tex2obj_arguments.h"
#include <cuda.h>
#include <nvtx3/nvToolsExt.h>
#include <thrust/functional.h>

struct Half {
  typedef float argument_type;
  typedef float result_type;
  __device__ float operator()(argument_type x) const { return x / 2; }
};
struct Widen {
  typedef int argument_type;
  typedef double result_type;
};
struct Named {};
class Pick
    : public Named {
    public:
      typedef int result_type;
    private:
  int calls;
};
Pick::result_type picked;

__global__ void convert(float *out, int whole, unsigned count) {
  out[0] = __int2float_rn(whole) + __uint2float_rz(count);
  out[1] = __float2int_rz(*out) + __float2uint_ru(*out);
  out[2] = __mulhi(whole, 3) + __umulhi(whole, count);
}

void prepare(float *data, int device, CUcontext *context) {
  cudaMemAdvise(data, 4, cudaMemAdviseSetPreferredLocation, TEX2OBJ_LOCATION(cudaCpuDeviceId));
  cudaMemPrefetchAsync(data, 4, TEX2OBJ_LOCATION_AND_FLAGS(device));
  cudaMemPrefetchAsync(data, 4, TEX2OBJ_LOCATION_AND_FLAGS(device + 1), 0);
  cuCtxCreate(context, TEX2OBJ_NULL_AND(CU_CTX_SCHED_AUTO), device);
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
  case (CUjit_target)20:
    return true;
  default:
    return target == (CUjit_target)21;
  }
}
