// A table of kernels from two files whose textures share a name, attribute and
// occupancy calls, and a kernel that is handed over as an untyped pointer.
#include "expect.h"
#include "kernels.h"

struct Entry {
  const char *name;
  Kernel kernel;
  int scale;
};

static const Entry entries[] = {
    {"plain", plain, 1}, {"doubled", &doubled, 2}, {"negated", negated, -1}};

static void launch(Kernel kernel, float *out) {
  int blocks = 0;
  CHECK(cudaFuncSetCacheConfig(kernel, cudaFuncCachePreferL1));
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, N, 0));
  const int grid = blocks > 0;
  kernel<<<grid, N>>>(out);
}

int main() {
  float *out = ramp(0);
  for (int first = 10; first <= 20; first += 10) {
    bindFirst(first);
    bindSecond(first + 100);
    for (const Entry &entry : entries) {
      launch(entry.kernel, out);
      expect(entry.name, out,
             entry.scale * (entry.scale < 0 ? first + 100 : first),
             entry.scale);
    }
    void *arguments[] = {&out};
    CHECK(cudaLaunchKernel(hiddenKernel(-first), 1, N, arguments, 0, 0));
    expect("hidden", out, -first, 1);
  }
  launch(constant, out);
  expect("constant", out, 7, 0);
}
