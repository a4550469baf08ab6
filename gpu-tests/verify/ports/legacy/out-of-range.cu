// A linear fetch at a negative index or past the bound size gives zero,
// although the allocation holds other data there. A plain load or a widened
// range would expose it.
#include "helpers.h"

texture<float2, 1> forceTex;

const int GUARD = 512, BOUND = 100, NODES = 64, LINKS = 4;

// Unused links hold -1 or an index past the end and are expected to add
// nothing.
__global__ void gather(const int *links, float2 *out) {
  float2 sum = make_float2(0, 0);
  for (int k = 0; k < LINKS; ++k) {
    float2 f = tex1Dfetch(forceTex, links[threadIdx.x * LINKS + k]);
    sum.x += f.x;
    sum.y += f.y;
  }
  out[threadIdx.x] = sum;
}

int main() {
  std::vector<float2> host(GUARD + BOUND + GUARD, make_float2(50000, -50000));
  for (int i = 0; i < BOUND; ++i)
    host[GUARD + i] = make_float2(i + 1, 2 * i + 1);
  std::vector<int> links(NODES * LINKS);
  for (int n = 0; n < NODES; ++n) {
    links[n * LINKS + 0] = n;
    links[n * LINKS + 1] = BOUND - 1 - n;
    links[n * LINKS + 2] = n % 2 ? -1 : n / 2;
    links[n * LINKS + 3] = n % 3 ? 7 : BOUND + n;
  }
  float2 *forces = upload(host), *out;
  int *devLinks = upload(links);
  CHECK(cudaMalloc(&out, NODES * sizeof(float2)));

  CHECK(
      cudaBindTexture(NULL, forceTex, forces + GUARD, BOUND * sizeof(float2)));
  gather<<<1, NODES>>>(devLinks, out);
  CHECK(cudaGetLastError());
  std::vector<float2> r = download(out, NODES);

  int wrong = 0;
  for (int n = 0; n < NODES; ++n) {
    float x = 0, y = 0;
    for (int k = 0; k < LINKS; ++k) {
      int j = links[n * LINKS + k];
      if (j >= 0 && j < BOUND)
        x += host[GUARD + j].x, y += host[GUARD + j].y;
    }
    wrong += r[n].x != x || r[n].y != y;
  }
  printf("hash=%016llx wrong=%d\n", hashOf(r), wrong);
  for (int n = 0; n < 4; ++n)
    printf("node %d: %.0f %.0f\n", n, r[n].x, r[n].y);

  CHECK(cudaUnbindTexture(forceTex));
  CHECK(cudaFree(forces));
  CHECK(cudaFree(devLinks));
  CHECK(cudaFree(out));
  return 0;
}
