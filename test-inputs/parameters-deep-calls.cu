// Each function gets only the textures that it reaches, at any depth.
// RUN: %check-migration | not grep warning:

texture<float> near, far;

__device__ float fourth(int i) { return tex1Dfetch(far, i); }
__device__ float third(int i) { return fourth(i + 1); }
__device__ float plain(int i) { return i; }
__device__ float second(int i) { return third(i) + plain(i); }
__device__ float first(int i) { return second(i) + tex1Dfetch(near, i); }

__global__ void deep(float *out) { *out = first(0); }
__global__ void shallow(float *out) { *out = plain(0); }

void run(float *data) {
  cudaBindTexture(0, near, data);
  cudaBindTexture(0, far, data);
  deep<<<1, 1>>>(data);
  shallow<<<1, 1>>>(data);
}
