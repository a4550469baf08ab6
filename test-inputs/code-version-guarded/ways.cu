#include "config.h"
#include <cuda.h>

#define BIND(name) cudaBindTexture(0, name, data)

#if CUDART_VERSION <= 11080
#include "old.cuh"
#endif

#if CUDA_VERSION < 12000
texture<float> driver;
#endif

#if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1200
#else
typedef texture<float> Floats;
Floats compiler;
#endif

#ifdef HAVE_REFERENCES
texture<float> flagged;
#endif

#if !USE_OBJECTS && !defined(PLAIN_LOADS)
texture<float> valued;
#endif

#if !AT_LEAST(12, 0)
texture<float> called;
#endif

#ifdef CACHED
texture<float> withdrawn;
#endif

__global__ void copy(float *out) {
#ifdef HAVE_REFERENCES
  *out = tex1Dfetch(flagged, 0) + tex1Dfetch(included, 0);
#endif
}

void run(float *data) {
#ifdef HAVE_REFERENCES
  BIND(flagged);
  attach(&included, data);
#endif
  copy<<<1, 1>>>(data);
}
