// A bind that omits the size covers the rest of the allocation, also from an
// interior pointer and after the buffer is reallocated larger (usually at the
// same address).
#include "helpers.h"

texture<int, 1> tableTex;

__global__ void readAll(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = tex1Dfetch(tableTex, i);
}

static void report(const char *label, int *out, const int *expected, int n) {
  readAll<<<(n + 127) / 128, 128>>>(out, n);
  CHECK(cudaGetLastError());
  std::vector<int> r = download(out, n);
  int wrong = 0;
  for (int i = 0; i < n; ++i)
    wrong += r[i] != expected[i];
  printf("%s n=%d hash=%016llx first=%d last=%d wrong=%d\n", label, n,
         hashOf(r), r.front(), r.back(), wrong);
}

int main() {
  const int SKIP = 256, sizes[] = {1001, 70003};
  int *out;
  CHECK(cudaMalloc(&out, sizes[1] * sizeof(int)));

  for (int n : sizes) {
    std::vector<int> host(n);
    for (int i = 0; i < n; ++i)
      host[i] = n + 7 * i;
    int *table = upload(host);

    CHECK(cudaBindTexture(0, tableTex, table));
    report("whole", out, host.data(), n);

    // The fourth argument is a format here, not a size.
    CHECK(cudaBindTexture(0, tableTex, table + SKIP,
                          cudaCreateChannelDesc<int>()));
    report("tail", out, host.data() + SKIP, n - SKIP);

    CHECK(cudaUnbindTexture(tableTex));
    CHECK(cudaFree(table));
  }

  CHECK(cudaFree(out));
  return 0;
}
