// Correct legacy code whose results depend on the order of atomic operations.
// A second argument gives the migrated copy alone a wrong sampler.
#include "common.cuh"
#include <cstdio>

texture<float, 1> weights;

bool plantsFault;

// `../build` defines MIGRATED.
void bindWeights() {
  weights.normalized = true;
  weights.filterMode = cudaFilterModeLinear;
#ifdef MIGRATED
  if (plantsFault)
    weights.addressMode[0] = cudaAddressModeWrap;
#endif
  cudaBindTextureToArray(weights, picture(256, 1));
}

// A fifth of the threads read past the edge.
__device__ float weight(float reach = 1.25f) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  return tex1D(weights, reach * thread / (gridDim.x * blockDim.x));
}

template <class T> void show(const T *device) {
  T value = 0;
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  printf("%.9g\n", double(value));
}

template <class T> __global__ void total(T *out, float reach) {
  atomicAdd(out, T(1) / (weight(reach) + 37 * blockIdx.x));
}

// So few threads that the order is often the same in many runs.
template <class T> void sums() {
  T *out = upload(std::vector<T>(2));
  total<<<2, 64>>>(out, 0.9f);
  total<<<8, 32>>>(out + 1, 1.25f);
  show(out + 1);
}

__global__ void bin(float *out) {
  __shared__ float partial[8];
  if (threadIdx.x < 8)
    partial[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(partial + threadIdx.x % 8, sqrtf(weight()));
  __syncthreads();
  if (threadIdx.x < 8)
    atomicAdd(out + threadIdx.x, partial[threadIdx.x]);
}

void histogram() {
  float *out = upload(std::vector<float>(8));
  bin<<<64, 128>>>(out);
  show(out);
}

__global__ void relax(float *next, const float *sum) {
  next[threadIdx.x] = next[threadIdx.x] / 2 + *sum / weight();
}

// A kernel without atomics takes up the rounding of one with them.
void iteration() {
  float *sum = upload(std::vector<float>(1)), *state = upload(ramp(32, 1));
  for (int turn = 0; turn < 5; ++turn) {
    total<<<4, 64>>>(sum, 0.9f);
    relax<<<1, 32>>>(state, sum);
  }
  show(state);
}

__global__ void countBright(int *count) {
  if (weight() > 100)
    atomicAdd(count, 1);
}

__global__ void listBright(int *list, int *length) {
  if (weight() > 100)
    list[atomicAdd(length, 1)] = blockIdx.x * blockDim.x + threadIdx.x;
}

// The list holds the same numbers in each run, but in any order.
void compaction() {
  int *counts = upload(std::vector<int>(2));
  countBright<<<4, 64>>>(counts);
  listBright<<<4, 64>>>(upload(std::vector<int>(256)), counts + 1);
  show(counts);
}

int main(int count, char **arguments) {
  const Scene scenes[] = {{"float-sums", sums<float>},
                          {"double-sums", sums<double>},
                          {"histogram", histogram},
                          {"iteration", iteration},
                          {"compaction", compaction}};
  plantsFault = count > 2;
  bindWeights();
  return play(scenes, arguments[1]);
}
