#if CUDART_VERSION < 12000 && defined(NEEDS_CURRENT)
#error too old
#endif

__global__ void sample(cudaTextureObject_t image, float *out) { *out = tex1Dfetch<float>(image, 0); }
