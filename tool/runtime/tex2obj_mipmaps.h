// Part of tex2obj.h: binding a mipmapped array.
#ifndef TEX2OBJ_MIPMAPS_H
#define TEX2OBJ_MIPMAPS_H
extern "C++" {
inline cudaError_t tex2obj::detail::Holder::bind(cudaMipmappedArray_const_t source,
                                                 Format with) const {
  cudaArray_t firstLevel = nullptr;
  if (cudaError_t fault = cudaGetMipmappedArrayLevel(&firstLevel, source, 0)) return publish(fault);
  return publish(bindArray(cudaResourceTypeMipmappedArray, source, firstLevel, with));
}
} // extern "C++"
#endif
