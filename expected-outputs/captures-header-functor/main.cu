#include <thrust/device_ptr.h>
#include <thrust/transform.h>
#include "curve.cuh"

void run(thrust::device_ptr<int> in, thrust::device_ptr<float> out, float *data) {
  curve.bind(0, data, 64);
  thrust::transform(in, in + 16, out, Apply());
}
