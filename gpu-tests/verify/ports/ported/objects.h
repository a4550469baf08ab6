// What a port by hand writes to make its texture objects.
#pragma once
#include "helpers.h"

#ifdef WRONG
constexpr bool wrong = true;
#else
constexpr bool wrong = false;
#endif

inline cudaTextureDesc clamping() {
  cudaTextureDesc sampler = {};
  for (cudaTextureAddressMode &mode : sampler.addressMode)
    mode = cudaAddressModeClamp;
  return sampler;
}

inline cudaTextureObject_t overArray(cudaArray_t array,
                                     const cudaTextureDesc &sampler) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureObject_t object = 0;
  CHECK(cudaCreateTextureObject(&object, &resource, &sampler, nullptr));
  return object;
}

template <class T> cudaTextureObject_t overBuffer(T *first, size_t count) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = first;
  resource.res.linear.desc = cudaCreateChannelDesc<T>();
  resource.res.linear.sizeInBytes = count * sizeof(T);
  cudaTextureDesc sampler = {};
  cudaTextureObject_t object = 0;
  CHECK(cudaCreateTextureObject(&object, &resource, &sampler, nullptr));
  return object;
}
