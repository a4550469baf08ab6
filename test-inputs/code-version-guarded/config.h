#pragma once
#include <cuda_runtime_api.h>

#if CUDART_VERSION < 12000
#define HAVE_REFERENCES
#endif

#ifndef USE_OBJECTS
#if __CUDACC_VER_MAJOR__ > 11
#define USE_OBJECTS 1
#else
#define USE_OBJECTS 0
#endif
#endif

#define AT_LEAST(major, minor) (CUDART_VERSION >= (major) * 1000 + (minor) * 10)

#define CACHED
#if AT_LEAST(12, 0)
#undef CACHED
#endif
