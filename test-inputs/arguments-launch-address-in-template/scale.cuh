texture<float> factors;

template <class T> __global__ void scale(T *out) { *out *= tex1Dfetch(factors, 0); }

template <class Kernel> int maxThreads(Kernel kernel) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, (const void *)kernel);
  return attributes.maxThreadsPerBlock;
}

template <class T> void launchScale(T *out, float *data) {
  cudaBindTexture(0, factors, data, 4);
  scale<T><<<1, maxThreads(scale<T>)>>>(out);
}
