// One argument list in a macro serves two kernels, which so take the same handles.
// RUN: %check-migration | not grep warning:

texture<float> first, second;

#define RUN_KERNEL(kernel) kernel<<<1, 1>>>(data)
#define BIND(name) cudaBindTexture(0, name, data)

__global__ void readFirst(float *out) { *out = tex1Dfetch(first, 0); }
__global__ void readSecond(float *out) { *out = tex1Dfetch(second, 0); }

void run(float *data) {
  BIND(first);
  BIND(second);
  RUN_KERNEL(readFirst);
  RUN_KERNEL(readSecond);
}
