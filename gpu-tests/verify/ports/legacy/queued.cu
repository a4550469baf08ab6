// Each launch sees the binding in force when it was enqueued, even if it starts
// after later rebinds. One device-side handle shared by all launches would show
// the last one.
#include "helpers.h"

texture<unsigned, 1> tileTex;

const int N = 128, TILES = 6;

__global__ void stall(long long cycles) {
  long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

__global__ void copyTile(unsigned *out) {
  out[threadIdx.x] = tex1Dfetch(tileTex, (int)threadIdx.x);
}

int main() {
  unsigned *tiles[TILES], *out;
  for (int t = 0; t < TILES; ++t) {
    std::vector<unsigned> host(N);
    for (int i = 0; i < N; ++i)
      host[i] = 1000 * (t + 1) + i;
    tiles[t] = upload(host);
  }
  CHECK(cudaMalloc(&out, TILES * N * sizeof(unsigned)));
  cudaStream_t streams[2];
  for (int s = 0; s < 2; ++s)
    CHECK(cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking));

  // Several rounds, because loading a kernel on its first launch can
  // synchronize.
  for (int round = 0; round < 3; ++round) {
    CHECK(cudaMemset(out, 0, TILES * N * sizeof(unsigned)));
    CHECK(cudaDeviceSynchronize());
    for (int s = 0; s < 2; ++s)
      stall<<<1, 1, 0, streams[s]>>>(10000000LL * (2 - s));
    for (int t = 0; t < TILES; ++t) {
      CHECK(cudaBindTexture(NULL, tileTex, tiles[(t + round) % TILES],
                            N * sizeof(unsigned)));
      copyTile<<<1, N, 0, streams[t % 2]>>>(out + t * N);
      CHECK(cudaGetLastError());
    }
    CHECK(cudaDeviceSynchronize());

    std::vector<unsigned> r = download(out, TILES * N);
    int wrong = 0;
    for (int i = 0; i < TILES * N; ++i)
      wrong += r[i] != 1000u * ((i / N + round) % TILES + 1) + i % N;
    printf("round %d hash=%016llx first=", round, hashOf(r));
    for (int t = 0; t < TILES; ++t)
      printf("%u ", r[t * N]);
    printf("wrong=%d\n", wrong);
  }

  CHECK(cudaUnbindTexture(tileTex));
  for (int s = 0; s < 2; ++s)
    CHECK(cudaStreamDestroy(streams[s]));
  for (int t = 0; t < TILES; ++t)
    CHECK(cudaFree(tiles[t]));
  CHECK(cudaFree(out));
  return 0;
}
