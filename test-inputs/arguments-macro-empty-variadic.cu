// A launch macro is given no arguments for its kernel.
// RUN: %check-migration

texture<float, 1> ramp;
__device__ float total;
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
__global__ void add() { total += tex1Dfetch(ramp, 2); }
__global__ void reset() { total = 0; }
__global__ void report(float* out) { *out = total + tex1Dfetch(ramp, 0); }
void run(float* values, float* in, float* out) {
  cudaBindTexture(0, ramp, in, 16);
  LAUNCH(reset);
  LAUNCH(add);
  LAUNCH(add, );
  LAUNCH(report, out);
}
