// A device-side variable must follow each change of a sampler, and nothing can
// be put after every assignment of a whole reference.
// RUN: %check-migration --exit 1 --expect no-route | FileCheck %s

texture<float, 2> image, settings;

struct Row {
  __device__ float operator[](int x) const { return tex2D(image, x, 0); }
};

__global__ void copy(float *out) { *out = Row()[0]; }

void run(cudaArray *pixels, float *out) {
  cudaBindTextureToArray(image, pixels);
  // CHECK: :[[@LINE+1]]:9: error: 'image' needs a device-side variable, {{.*}} [no-route]
  image = settings;
  copy<<<1, 1>>>(out);
}
