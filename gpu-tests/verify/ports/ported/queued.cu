// The handles lie in device memory, and a kernel of the port's own clears the
// result. Wrong: queued launches share one slot, which each bind overwrites.
#include "objects.h"

const int N = 128, TILES = 6;

__global__ void stall(long long cycles) {
  for (long long start = clock64(); clock64() - start < cycles;) {
  }
}

__global__ void clear(unsigned *out) { out[threadIdx.x] = 0; }

__global__ void fetchTile(const cudaTextureObject_t *slot, unsigned *out) {
  out[threadIdx.x] = tex1Dfetch<unsigned>(*slot, threadIdx.x);
}

int main() {
  std::vector<cudaTextureObject_t> tiles;
  cudaTextureObject_t *slots;
  CHECK(cudaMalloc(&slots, TILES * sizeof *slots));
  for (int t = 0; t < TILES; ++t) {
    std::vector<unsigned> host(N);
    for (int i = 0; i < N; ++i)
      host[i] = 1000 * (t + 1) + i;
    tiles.push_back(overBuffer(upload(host), N));
  }
  unsigned *out;
  CHECK(cudaMalloc(&out, TILES * N * sizeof(unsigned)));
  cudaStream_t streams[2];
  for (cudaStream_t &stream : streams)
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));

  for (int round = 0; round < 3; ++round) {
    clear<<<1, TILES * N>>>(out);
    CHECK(cudaDeviceSynchronize());
    for (int s = 0; s < 2; ++s)
      stall<<<1, 1, 0, streams[s]>>>(10000000LL * (2 - s));
    for (int t = 0; t < TILES; ++t) {
      cudaTextureObject_t *slot = wrong ? slots : slots + t;
      CHECK(cudaMemcpy(slot, &tiles[(t + round) % TILES], sizeof *slot,
                       cudaMemcpyHostToDevice));
      CHECK(cudaStreamSynchronize(0));
      fetchTile<<<1, N, 0, streams[t % 2]>>>(slot, out + t * N);
    }
    CHECK(cudaDeviceSynchronize());

    std::vector<unsigned> r = download(out, TILES * N);
    int mismatches = 0;
    for (int i = 0; i < TILES * N; ++i)
      mismatches += r[i] != 1000u * ((i / N + round) % TILES + 1) + i % N;
    printf("round %d hash=%016llx first=", round, hashOf(r));
    for (int t = 0; t < TILES; ++t)
      printf("%u ", r[t * N]);
    printf("wrong=%d\n", mismatches);
  }
}
