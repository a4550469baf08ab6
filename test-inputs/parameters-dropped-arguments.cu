// These macros drop their arguments by default. Their other definitions are parsed too.
// RUN: %check-migration --expect device-variable --also-flags -DVERBOSE --also-flags -DWARM_UP

#include <stdio.h>

#ifdef VERBOSE
#define REPORT(...) printf(__VA_ARGS__)
#else
#define REPORT(...)
#endif
#define LOG(value) REPORT("%f", value)
#ifdef WARM_UP
#define WARM(kernel, arguments) cudaLaunchKernel((void *)kernel, 1, 1, arguments, 0, 0)
#define SETTLE(statement) statement
#else
#define WARM(kernel, arguments)
#define SETTLE(statement)
#endif

texture<float> table;
texture<float, 2> image;

__device__ float look(int i) { return tex1Dfetch(table, i); }
__global__ void logs(float *out) { LOG(look(1)); }
__global__ void warmed(float *out) { *out = tex2D(image, 0, 0); }

void run(float *data, cudaArray *pixels) {
  cudaBindTexture(0, table, data);
  logs<<<1, 1>>>(data);
  cudaBindTextureToArray(image, pixels);
  SETTLE(image.filterMode = cudaFilterModeLinear);
  void *arguments[] = {&data};
  WARM(warmed, arguments);
  warmed<<<1, 1>>>(data);
}
