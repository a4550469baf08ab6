// A launch sees a sampler write that no bind follows, so the header stays.
// RUN: %check-migration --expect header-kept --style=inline | FileCheck %s

texture<float, 1> curve;

__global__ void sample(float *out) { *out = tex1D(curve, 0.3f); }

int main() {
  cudaArray *array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&array, &format, 8);
  cudaBindTextureToArray(curve, array);
  // CHECK: :[[@LINE+1]]:9: note: 'curve' keeps the support header: a launch may see this{{.*}} [header-kept]
  curve.filterMode = cudaFilterModeLinear;
  sample<<<1, 1>>>(0);
}
