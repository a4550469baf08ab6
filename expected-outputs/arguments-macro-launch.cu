// Launch macros serve kernels that read different textures, or none.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define LAUNCH_WITH(kernel, arguments) kernel<<<1, 1>>> arguments
#define CONFIGURE(threads) <<<1, threads>>>
#define TIMED(statement) do { statement; } while (0)

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }
__global__ void clear(float *out) { *out = 0; }

void run(float *data) {
  table.bind(0, data);
  LAUNCH(copy, data, table.object());
  LAUNCH(clear, data);
  LAUNCH_WITH(copy, (data, table.object()));
  LAUNCH_WITH(clear, (data));
  copy CONFIGURE(32)(data, table.object());
  TIMED((copy<<<1, 1>>>(data, table.object())));
}
