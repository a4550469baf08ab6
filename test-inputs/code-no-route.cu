// Device code fetches from a member, which no way can serve.
// RUN: %check-migration --exit 1 --expect no-route --no-compile | FileCheck %s

struct Image {
  texture<float> pixels;
  // CHECK: :[[@LINE+1]]:50: error: device code reads 'pixels', which is not a global and{{.*}} [no-route]
  __device__ float at(int i) { return tex1Dfetch(pixels, i); }
};
