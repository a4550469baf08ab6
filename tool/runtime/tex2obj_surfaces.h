// Part of tex2obj.h: surface references.
#ifndef TEX2OBJ_SURFACES_H
#define TEX2OBJ_SURFACES_H
#pragma pack(push, 8)
extern "C++" {
namespace tex2obj {
struct SurfaceReference : detail::Holder { // replaces surfaceReference
  __forceinline__ SurfaceReference() {
    mark[1] = 's';
    destroyObject = cudaDestroySurfaceObject;
    createObject = [](cudaSurfaceObject_t *made, const cudaResourceDesc *resource,
                      const cudaTextureDesc *, const cudaResourceViewDesc *) {
      return cudaCreateSurfaceObject(made, resource);
    };
  }
  __forceinline__ cudaError_t bind(cudaArray_const_t source, detail::Format = nullptr) const {
    detail::Binding *const here = binding();
    unsigned arrayFlags = 0;
    if (!here || cudaArrayGetInfo(nullptr, nullptr, &arrayFlags, const_cast<cudaArray_t>(source)))
      return cudaPeekAtLastError();
    if (!(arrayFlags & cudaArraySurfaceLoadStore)) return detail::invalidValue();
    return publish(attach(
        here, {source, 0, 0, 0, ++here->arrayBinds, cudaResourceTypeArray, {}, sampler(), 0}, 0));
  }
};
template <class Texel, int Shape> struct SurfaceHandle;
template <class Texel, int Shape = 1> struct Surface : SurfaceReference { // replaces surface<>
  typedef SurfaceHandle<Texel, Shape> Handle;
  __forceinline__ Surface(cudaChannelFormatDesc with = cudaCreateChannelDesc<Texel>()) {
    channelDesc = with;
  }
  __forceinline__ Handle handle() const { return Handle{object()}; }
};
} // namespace tex2obj
} // extern "C++"
#pragma pack(pop)
#endif
