// A checking macro pastes `cuda` before each call. Its frees cannot be rewritten,
// so the array's object is not kept.
// RUN: %check-migration --fix-removed-apis

#include "tex2obj.h"
#define cuda(call) do { if (cuda##call != cudaSuccess) return false; } while (0)

static tex2obj::Texture<float, 2> image;
static tex2obj::Texture<int> table;

__global__ void copy(float *out, cudaTextureObject_t image, cudaTextureObject_t table) { *out = tex2D<float>(image, 0, 0) + tex1Dfetch<int>(table, 0); }

bool run(float *out, int *numbers) {
  cudaArray *pixels;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cuda(MallocArray(&pixels, &format, 4, 4));
  cuda(Error_t(image.bind(pixels)));
  cuda(Error_t(table.bind(NULL, numbers, 16)));
  copy<<<1, 1>>>(out, image.object(), table.object());
  cuda(DeviceSynchronize());
  cuda(Error_t(table.unbind()));
  cuda(FreeArray(pixels));
  return true;
}

int main() { return run(0, 0); }
