// Part of tex2obj.h: binding a mipmapped array.
#ifndef TEX2OBJ_MIPMAPS_H
#define TEX2OBJ_MIPMAPS_H
extern "C++" {
inline cudaError_t tex2obj::detail::Holder::bind(cudaMipmappedArray_const_t source,
                                                 Format with) const {
  cudaArray_t firstLevel = nullptr;
  const cudaError_t failure = cudaGetMipmappedArrayLevel(&firstLevel, source, 0);
  return publish(failure ? failure
                         : bindArray(cudaResourceTypeMipmappedArray, source, firstLevel, with));
}
} // extern "C++"
#endif
