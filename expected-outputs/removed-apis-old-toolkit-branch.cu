// A branch for toolkits that lack the replacement keeps its call.
// RUN: %check-migration --fix-removed-apis | not grep warning:

cudaError_t wait() {
#if CUDART_VERSION >= 4000
  return cudaDeviceSynchronize();
#else
  return cudaThreadSynchronize();
#endif
}

cudaError_t finish() { return cudaDeviceSynchronize(); }
