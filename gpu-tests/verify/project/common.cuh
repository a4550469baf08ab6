// Set-up for the scenes. They print nothing and check nothing: only device
// memory can tell a good run from a bad one.
#pragma once
#include <cstdlib>
#include <cstring>
#include <vector>

inline std::vector<float> ramp(size_t count, float first) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = first + i % 4099;
  return values;
}

template <class T> T *allocate(size_t count) {
  T *memory = nullptr;
  if (cudaMalloc(&memory, count * sizeof(T)) != cudaSuccess)
    exit(1);
  return memory;
}

template <class T> T *upload(const std::vector<T> &values) {
  T *memory = allocate<T>(values.size());
  cudaMemcpy(memory, values.data(), values.size() * sizeof(T),
             cudaMemcpyHostToDevice);
  return memory;
}

inline cudaArray_t picture(int width, int height, unsigned flags = 0) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, width, height, flags);
  cudaMemcpy2DToArray(array, 0, 0, ramp(width * height, 1).data(), width * 4,
                      width * 4, height, cudaMemcpyHostToDevice);
  return array;
}

struct Scene {
  const char *name;
  void (*play)();
};

template <size_t Count>
int play(const Scene (&scenes)[Count], const char *name) {
  for (const Scene &scene : scenes)
    if (name && !strcmp(name, scene.name)) {
      scene.play();
      return cudaDeviceSynchronize() != cudaSuccess;
    }
  return 2;
}
