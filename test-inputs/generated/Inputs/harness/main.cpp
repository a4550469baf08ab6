// Runs each program, and prints its seed, its digest and its first CUDA error. An error may spoil
// the context, so it ends the process; the argument is the seed to go on from.
#include "harness.h"
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

namespace harness {

unsigned *out;
// Creating a stream would keep every program from the inline style.
cudaStream_t stream = cudaStreamPerThread;

static const int Buffers = 8;
static float values[Buffers * Bytes / sizeof(float)];
static char *pool;
static std::map<std::vector<int>, cudaArray *> arrays;
static unsigned long long digest;
static cudaError_t firstError;

static std::map<int, void (*)()> &programs() {
  static std::map<int, void (*)()> all;
  return all;
}

Program::Program(int seed, void (*run)()) { programs()[seed] = run; }

void check(cudaError_t status) {
  if (firstError == cudaSuccess)
    firstError = status;
}

void note(size_t value) { digest = (digest ^ value) * 1099511628211ull; }

char *memory(int number) { return pool + number * Bytes; }

cudaArray *newArray(cudaChannelFormatDesc format, int dimensions, int number) {
  const size_t row = Side * (format.x + format.y + format.z + format.w) / 8;
  const size_t height = dimensions > 1 ? Side : 0, depth = dimensions > 2 ? 2 : 0;
  cudaMemcpy3DParms copy = {};
  check(cudaMalloc3DArray(&copy.dstArray, &format, make_cudaExtent(Side, height, depth),
                          cudaArraySurfaceLoadStore));
  copy.srcPtr = make_cudaPitchedPtr(values + number * Bytes / sizeof(float), row, row, Side);
  copy.extent = make_cudaExtent(Side, height ? height : 1, depth ? depth : 1);
  copy.kind = cudaMemcpyHostToDevice;
  check(cudaMemcpy3D(&copy));
  return copy.dstArray;
}

cudaArray *array(cudaChannelFormatDesc format, int dimensions, int number) {
  cudaArray *&kept = arrays[{format.x, format.y, format.w, format.f, dimensions, number}];
  if (!kept)
    kept = newArray(format, dimensions, number);
  return kept;
}

static void allocate() {
  unsigned state = 1;
  for (float &value : values) {
    state = state * 1664525u + 1013904223u;
    value = 1 + (state >> 9) / 32768.0f;
  }
  check(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
  check(cudaMalloc(&pool, Buffers * Bytes));
  check(cudaMemcpy(pool, values, Buffers * Bytes, cudaMemcpyHostToDevice));
  check(cudaMalloc(&out, Threads * sizeof *out));
}

// Surfaces may have written them.
static void noteTexels(cudaArray *source) {
  unsigned char bytes[Bytes] = {};
  const size_t widestRow = Side * sizeof(float4);
  cudaMemcpy3DParms copy = {};
  check(cudaArrayGetInfo(nullptr, &copy.extent, nullptr, source));
  copy.extent.height += !copy.extent.height;
  copy.extent.depth += !copy.extent.depth;
  copy.srcArray = source;
  copy.dstPtr = make_cudaPitchedPtr(bytes, widestRow, widestRow, Side);
  copy.kind = cudaMemcpyDeviceToHost;
  check(cudaMemcpy3D(&copy));
  for (unsigned char byte : bytes)
    note(byte);
}

static void runAndPrint(int seed, void (*run)()) {
  std::printf("%d ", seed);
  std::fflush(stdout);
  unsigned words[Threads] = {};
  check(cudaMemset(out, 0, sizeof words));
  run();
  check(cudaGetLastError());
  check(cudaMemcpy(words, out, sizeof words, cudaMemcpyDeviceToHost));
  for (unsigned word : words)
    note(word);
  for (const auto &kept : arrays) {
    noteTexels(kept.second);
    check(cudaFreeArray(kept.second));
  }
  arrays.clear();
  std::printf("%016llx %s\n", digest, cudaGetErrorName(firstError));
  if (firstError != cudaSuccess)
    std::exit(1);
  digest = 0;
}

} // namespace harness

int main(int, char **argv) {
  harness::allocate();
  if (harness::firstError != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(harness::firstError));
    return 2;
  }
  for (const auto &program : harness::programs())
    if (program.first >= std::atoi(argv[1]))
      harness::runAndPrint(program.first, program.second);
}
