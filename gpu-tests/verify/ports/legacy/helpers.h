// Plumbing for the legacy programs and their ports.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t err_ = (call);                                                 \
    if (err_ != cudaSuccess) {                                                 \
      fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorName(err_));      \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

template <class T> static unsigned long long hashOf(const std::vector<T> &v) {
  const unsigned char *p = (const unsigned char *)v.data();
  unsigned long long h = 14695981039346656037ull;
  for (size_t i = 0; i < v.size() * sizeof(T); ++i)
    h = (h ^ p[i]) * 1099511628211ull;
  return h;
}

template <class T> static std::vector<T> download(const T *dev, size_t n) {
  std::vector<T> v(n);
  CHECK(cudaMemcpy(v.data(), dev, n * sizeof(T), cudaMemcpyDeviceToHost));
  return v;
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *dev;
  CHECK(cudaMalloc(&dev, v.size() * sizeof(T)));
  CHECK(
      cudaMemcpy(dev, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
  return dev;
}
