// These macros drop their arguments by default. Their other definitions are parsed too.
// RUN: %check-migration --expect device-variable --also-flags -DVERBOSE --also-flags -DWARM_UP

#include "tex2obj.h"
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

static tex2obj::Texture<float> table;
static tex2obj::Texture<float, 2> image(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}});
static __device__ cudaTextureObject_t image_object;
static const tex2obj::Publisher image_publisher(image, image_object);

__device__ float look(int i, cudaTextureObject_t table) { return tex1Dfetch<float>(table, i); }
__global__ void logs(float *out, cudaTextureObject_t table) { LOG(look(1, table)); }
__global__ void warmed(float *out) { *out = tex2D<float>(image_object, 0, 0); }

void run(float *data, cudaArray *pixels) {
  table.bind(0, data);
  logs<<<1, 1>>>(data, table.object());
  image.bind(pixels);
  SETTLE(image.filterMode = cudaFilterModeLinear);
  image.publish();
  void *arguments[] = {&data};
  WARM(warmed, arguments);
  warmed<<<1, 1>>>(data);
}
