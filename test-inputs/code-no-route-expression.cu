// A device-side variable must be published right after a sampler write. At the
// semicolon that would be too late in one statement, and be returned by another.
// RUN: %check-migration --exit 1 --expect no-route:2 | FileCheck %s

texture<float, 2> image;

struct Row {
  __device__ float operator[](int x) const { return tex2D(image, x, 0); }
};

__global__ void copy(float *out) { *out = Row()[0]; }

int run(cudaArray *pixels, float *out) {
  cudaBindTextureToArray(image, pixels);
  // CHECK: :[[@LINE+1]]:9: error: 'image' needs a device-side variable, {{.*}} [no-route]
  image.normalized = 1, copy<<<1, 1>>>(out);
  // CHECK: :[[@LINE+1]]:16: error: 'image' needs a device-side variable, {{.*}} [no-route]
  return image.normalized = 0;
}
