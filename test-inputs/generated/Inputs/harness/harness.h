// What every generated program uses: data to bind, and a digest of what its kernels fetched.
#ifndef HARNESS_H
#define HARNESS_H

#include <cuda_runtime.h>

namespace harness {

const int Threads = 32;
const int Bytes = 4096;
const int Side = 8;
const int Pitch = 512;

struct Program {
  Program(int seed, void (*run)());
};

// One word for each thread, into which kernels fold their fetches.
extern unsigned *out;
extern cudaStream_t stream;

// Each number has other contents. They are finite as floats.
char *memory(int number);
cudaArray *newArray(cudaChannelFormatDesc format, int dimensions, int number);
// The same array each time, until the program ends.
cudaArray *array(cudaChannelFormatDesc format, int dimensions, int number);

void check(cudaError_t status);
void note(size_t value);

} // namespace harness

#ifdef __CUDACC__
// Integers only, so that two compilers cannot round differently. A fetch of the wrong type picks
// another overload.
inline __device__ unsigned bits(unsigned v) { return v; }
inline __device__ unsigned bits(int v) { return v + 1u; }
inline __device__ unsigned bits(short v) { return v + 2u; }
inline __device__ unsigned bits(float v) { return __float_as_uint(v) + 3u; }
inline __device__ unsigned bits(int2 v) { return bits(v.x) * 5 + bits(v.y); }
inline __device__ unsigned bits(float4 v) { return bits(v.x) * 5 + bits(v.w); }
inline __device__ unsigned bits(uchar4 v) { return v.x * 257u + v.z; }
// On both sides of the edges, normalized or not, and between texels.
inline __device__ float at(int i) { return (i & 31) * 0.1875f - 1.25f; }
#endif

#endif
