// With -DPOLICY=Smooth, a write that nothing here instantiates would miss the device-side variable.
// RUN: %check-migration --exit 1 --expect no-route --no-compile | FileCheck %s

texture<float, 2> image;
__global__ void sample(float *out) { *out = tex2D(image, 0.3f, 0.3f); }
void *kernels[] = {(void *)sample};

struct Nearest {
  template <class Any> static void apply(Any &) {}
};
struct Smooth {
  // CHECK: :[[@LINE+1]]:62: error: 'image' needs a device-side variable, and when this field changes cannot be told
  template <class Any> static void apply(Any &given) { given.filterMode = cudaFilterModeLinear; }
};
#ifndef POLICY
#define POLICY Nearest
#endif

void prepare(cudaArray *pixels) {
  cudaBindTextureToArray(image, pixels);
  POLICY::apply(image);
}
