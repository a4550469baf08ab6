// The fetch becomes a plain load, and the buffers are allocated in another
// order. Wrong: the load has no bounds.
#include "objects.h"

const int GUARD = 512, BOUND = 100, NODES = 64, LINKS = 4;

__global__ void sumForces(float2 *sums, const float2 *forces, int count,
                          const int *links) {
  float2 sum = {0, 0};
  for (int k = 0; k < LINKS; ++k) {
    int j = links[threadIdx.x * LINKS + k];
    if (wrong || (j >= 0 && j < count))
      sum = {sum.x + forces[j].x, sum.y + forces[j].y};
  }
  sums[threadIdx.x] = sum;
}

int main() {
  float2 *sums;
  CHECK(cudaMalloc(&sums, NODES * sizeof(float2)));
  std::vector<int> links;
  for (int n = 0; n < NODES; ++n)
    links.insert(links.end(),
                 {n, BOUND - 1 - n, n % 2 ? -1 : n / 2, n % 3 ? 7 : BOUND + n});
  int *deviceLinks = upload(links);
  std::vector<float2> host(GUARD + BOUND + GUARD, make_float2(50000, -50000));
  for (int i = 0; i < BOUND; ++i)
    host[GUARD + i] = make_float2(i + 1, 2 * i + 1);

  sumForces<<<1, NODES>>>(sums, upload(host) + GUARD, BOUND, deviceLinks);
  std::vector<float2> r = download(sums, NODES);
  int mismatches = 0;
  for (int n = 0; n < NODES; ++n) {
    float x = 0, y = 0;
    for (int k = 0; k < LINKS; ++k)
      if (unsigned(links[n * LINKS + k]) < BOUND) {
        x += host[GUARD + links[n * LINKS + k]].x;
        y += host[GUARD + links[n * LINKS + k]].y;
      }
    mismatches += r[n].x != x || r[n].y != y;
  }
  printf("hash=%016llx wrong=%d\n", hashOf(r), mismatches);
  for (int n = 0; n < 4; ++n)
    printf("node %d: %.0f %.0f\n", n, r[n].x, r[n].y);
}
