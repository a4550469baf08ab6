// One group is handed to a library and left. The other is migrated.
// RUN: %check-migration --exit 1 --expect outside-function | FileCheck %s

void bindImage(const textureReference *reference, float *data);

texture<float> handed;
texture<float> own;

__global__ void first(float *out) { *out = tex1Dfetch(handed, 0); }
__global__ void second(float *out) { *out = tex1Dfetch(own, 0); }

void run(float *data) {
  // CHECK: :[[@LINE+1]]:3: error: a reference is handed to 'bindImage', which is not{{.*}} [outside-function]
  bindImage(&handed, data);
  first<<<1, 1>>>(data);
  cudaBindTexture(0, own, data);
  second<<<1, 1>>>(data);
}
