// A macro names the function, the kernel or the class.
// RUN: %check-migration --also-flags -DPLAIN --also-flags -DREAL=float --also-flags -DREADER=Cached \
// RUN:   | not grep -E 'warning:|note:'

#ifndef REAL
#define REAL double
#endif
#ifndef READER
#define READER Direct
#endif
#ifdef PLAIN
#define WEIGHT computeWeight
#else
#define WEIGHT fetchWeight
#endif
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)

texture<float> floats;
texture<int2> doubles;

__device__ float fetchWeight(int i) { return tex1Dfetch(floats, i); }
__device__ float computeWeight(int i) { return i; }

struct Cached {
  static __device__ float at(int i) { return tex1Dfetch(floats, i); }
};
struct Direct {
  static __device__ float at(int i) { return i; }
};

__global__ void copy_float(float *out) { *out = tex1Dfetch(floats, 0); }
__global__ void copy_double(double *out) { *out = tex1Dfetch(doubles, 0).x; }
__global__ void weigh(REAL *out) { *out = WEIGHT(0) + READER::at(0); }

void run(REAL *data) {
  cudaBindTexture(0, floats, data);
  cudaBindTexture(0, doubles, data);
  JOIN(copy_, REAL)<<<1, 1>>>(data);
  weigh<<<1, 1>>>(data);
}
