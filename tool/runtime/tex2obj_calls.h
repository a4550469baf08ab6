// Part of tex2obj.h: the old functions, for a holder that is given by a pointer or through a macro.
#ifndef TEX2OBJ_CALLS_H
#define TEX2OBJ_CALLS_H
extern "C++" {
namespace tex2obj {
inline cudaError_t detail::Holder::alignmentOffset(size_t *byteOffset) const {
  const Binding *const here = binding();
  if (!here) return cudaPeekAtLastError();
  if (!byteOffset) return invalidValue();
  if (Lock{busy}, !here->bound.memory || here->bound.arrayBind)
    return invalidValue(), cudaErrorInvalidTextureBinding; // no call is left that sets this one
  *byteOffset = (Lock{busy}, here->skipped);
  return cudaSuccess;
}
namespace call { // so that a program's helpers of the same names are not confused with these
template <class Holder> const Holder *at(const Holder &holder) { return &holder; }
template <class Holder> const Holder *at(Holder *holder) { return holder; }
inline cudaError_t noHolder() { return detail::invalidValue(), cudaErrorInvalidTexture; }

template <class Given, class... Rest>
cudaError_t bindTexture(size_t *byteOffset, Given &&holder, const void *memory, Rest... rest) {
  return call::at(holder) ? call::at(holder)->bind(byteOffset, memory, rest...) : noHolder();
}
template <class Given, class... Rest>
cudaError_t bindTexture2D(size_t *byteOffset, Given &&holder, const void *memory, Rest... rest) {
  return call::at(holder) ? call::at(holder)->bind2D(byteOffset, memory, rest...) : noHolder();
}
template <class Given, class Array>
cudaError_t bindArray(Given &&holder, Array &&source, detail::Format with = nullptr) {
  return call::at(holder) ? call::at(holder)->bind(source, with) : noHolder();
}
template <class Given> cudaError_t unbindTexture(Given &&holder) {
  return call::at(holder) ? call::at(holder)->unbind() : noHolder();
}
template <class Given> cudaError_t alignmentOffset(size_t *byteOffset, Given &&holder) {
  return call::at(holder) ? call::at(holder)->alignmentOffset(byteOffset) : noHolder();
}
// Replaces cudaGetTextureReference and cudaGetSurfaceReference, for which a name already failed.
template <class Holder> cudaError_t getReference(const Holder **found, const void *symbol) {
  const Holder wanted{};
  if (!symbol || strcmp(static_cast<const char *>(symbol), wanted.mark) != 0)
    return wanted.mark[1] == 't' ? cudaErrorInvalidTexture : cudaErrorInvalidSurface;
  *found = static_cast<const Holder *>(symbol);
  return cudaSuccess;
}
} // namespace call
using namespace call;
} // namespace tex2obj
} // extern "C++"
#endif
