#ifndef PLAIN_LOADS
#if defined(WIDE)
texture<int2> matrix;
static __device__ float first(texture<int2> from) { return tex1Dfetch(from, 0).x; }
#elif defined(NARROW)
texture<float> matrix;
static __device__ float first(texture<float> from) { return tex1Dfetch(from, 0); }
#endif
#define LOAD(data) first(matrix)
#define BIND(data) cudaBindTexture(0, matrix, data, 8)
#else
#define LOAD(data) *data
#define BIND(data)
#endif

static __global__ void copy(float *data) { data[1] = LOAD(data); }
