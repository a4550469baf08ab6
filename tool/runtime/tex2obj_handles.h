// Part of tex2obj.h: objects that know their texture's type, so that a fetch need not spell it.
#ifndef TEX2OBJ_HANDLES_H
#define TEX2OBJ_HANDLES_H
#pragma pack(push, 8)
extern "C++" {
namespace tex2obj {
template <class Texel, int Shape = 1, cudaTextureReadMode Read = cudaReadModeElementType>
struct Handle {
  cudaTextureObject_t object;
};
template <class Texel, int Shape = 1> struct SurfaceHandle {
  cudaSurfaceObject_t object;
  __host__ __device__ operator cudaSurfaceObject_t() const { return object; }
};
} // namespace tex2obj
#if defined(__CUDACC__) || defined(__CUDA__)
namespace tex2obj {
namespace detail {
// For each texel: what a normalized fetch returned, and what a gather did.
template <class Floats, class Four> struct Results {
  typedef Floats Normalized;
  typedef Four Gathered;
};
#define TEX2OBJ_TEXELS(Scalar, Vector)                                                             \
  __host__ __device__ Results<float, Vector##4> resultsOf(const Scalar *);                         \
  __host__ __device__ Results<float1, Vector##4> resultsOf(const Vector##1 *);                     \
  __host__ __device__ Results<float2, Vector##4> resultsOf(const Vector##2 *);                     \
  __host__ __device__ Results<float3, Vector##4> resultsOf(const Vector##3 *);                     \
  __host__ __device__ Results<float4, Vector##4> resultsOf(const Vector##4 *);
TEX2OBJ_TEXELS(signed char, char)
TEX2OBJ_TEXELS(unsigned char, uchar)
TEX2OBJ_TEXELS(short, short)
TEX2OBJ_TEXELS(unsigned short, ushort)
TEX2OBJ_TEXELS(int, int)
TEX2OBJ_TEXELS(unsigned, uint)
TEX2OBJ_TEXELS(float, float)
__host__ __device__ Results<float, char4> resultsOf(const char *);
__host__ __device__ Results<void, void> resultsOf(const void *);
template <class Texel> using ResultsOf = decltype(resultsOf(static_cast<Texel *>(nullptr)));
template <class Texel, cudaTextureReadMode> struct Returns : ResultsOf<Texel> {
  typedef Texel Fetched;
};
template <class Texel> struct Returns<Texel, cudaReadModeNormalizedFloat> {
  typedef typename ResultsOf<Texel>::Normalized Fetched;
  typedef float4 Gathered;
};
template <class Texel> __device__ int gatherable(int channel) { // one that it lacks gave the first
  return channel < int(sizeof(typename ResultsOf<Texel>::Normalized) / sizeof(float)) ? channel : 0;
}
// A reference stored any type by its bytes; an object takes only CUDA's own.
__host__ __device__ unsigned char bitsOf(char (*)[1]);
__host__ __device__ unsigned short bitsOf(char (*)[2]);
__host__ __device__ unsigned bitsOf(char (*)[4]);
__host__ __device__ uint2 bitsOf(char (*)[8]);
__host__ __device__ uint4 bitsOf(char (*)[16]);
template <class Any> using Bits = decltype(bitsOf(static_cast<char (*)[sizeof(Any)]>(nullptr)));
template <class To, class From> __device__ To sameBytes(From given) {
  To made;
  memcpy(static_cast<void *>(&made), &given, sizeof made);
  return made;
}
} // namespace detail
} // namespace tex2obj
// Each function is declared beside Handle, so that templates find it, and then made global.
#define TEX2OBJ_FETCH(fetch, Shape, Result, parameters, ...)                                       \
  namespace tex2obj {                                                                              \
  template <class Texel, cudaTextureReadMode Read>                                                 \
  __device__ __forceinline__ typename detail::Returns<Texel, Read>::Result                         \
  fetch(Handle<Texel, cudaTextureType##Shape, Read> handle, TEX2OBJ_LIST parameters) {             \
    return ::fetch<typename detail::Returns<Texel, Read>::Result>(handle.object, __VA_ARGS__);     \
  }                                                                                                \
  }                                                                                                \
  using tex2obj::fetch;
#define TEX2OBJ_LIST(...) __VA_ARGS__
#define TEX2OBJ_SHAPE(Shape, Slope, parameters, ...)                                               \
  TEX2OBJ_FETCH(tex##Shape, Shape, Fetched, parameters, __VA_ARGS__)                               \
  TEX2OBJ_FETCH(tex##Shape##Lod, Shape, Fetched, (TEX2OBJ_LIST parameters, float atLod),           \
                __VA_ARGS__, atLod)                                                                \
  TEX2OBJ_FETCH(tex##Shape##Grad, Shape, Fetched, (TEX2OBJ_LIST parameters, Slope byX, Slope byY), \
                __VA_ARGS__, byX, byY)                                                             \
  namespace tex2obj {                                                                              \
  template <class Any, class Texel, int Kind, class... At>                                         \
  __device__ void surf##Shape##write(Any stored, SurfaceHandle<Texel, Kind> handle, At... at) {    \
    ::surf##Shape##write(detail::sameBytes<detail::Bits<Any>>(stored), handle.object, at...);      \
  }                                                                                                \
  template <class Any, class Texel, int Kind, class... At>                                         \
  __device__ Any surf##Shape##read(SurfaceHandle<Texel, Kind> handle, At... at) {                  \
    return detail::sameBytes<Any>(::surf##Shape##read<detail::Bits<Any>>(handle.object, at...));   \
  }                                                                                                \
  template <class Any, class Texel, int Kind, class... At>                                         \
  __device__ void surf##Shape##read(Any *into, SurfaceHandle<Texel, Kind> handle, At... at) {      \
    *into = surf##Shape##read<Any>(handle, at...);                                                 \
  }                                                                                                \
  }                                                                                                \
  using tex2obj::surf##Shape##read;                                                                \
  using tex2obj::surf##Shape##write;
TEX2OBJ_FETCH(tex1Dfetch, 1D, Fetched, (int atX), atX)
TEX2OBJ_FETCH(tex2Dgather, 2D, Gathered, (float atX, float atY, int channel = 0), atX, atY,
              detail::gatherable<Texel>(channel))
TEX2OBJ_SHAPE(1D, float, (float atX), atX)
TEX2OBJ_SHAPE(2D, float2, (float atX, float atY), atX, atY)
TEX2OBJ_SHAPE(3D, float4, (float atX, float atY, float atZ), atX, atY, atZ)
TEX2OBJ_SHAPE(1DLayered, float, (float atX, int inLayer), atX, inLayer)
TEX2OBJ_SHAPE(2DLayered, float2, (float atX, float atY, int inLayer), atX, atY, inLayer)
TEX2OBJ_SHAPE(Cubemap, float4, (float atX, float atY, float atZ), atX, atY, atZ)
TEX2OBJ_SHAPE(CubemapLayered, float4, (float atX, float atY, float atZ, int inLayer), atX, atY, atZ,
              inLayer)
#endif
} // extern "C++"
#pragma pack(pop)
#endif
