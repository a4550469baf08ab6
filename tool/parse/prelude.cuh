// What nvcc 11.8 declares for every file, and Clang or a later toolkit lacks.
// The removed functions themselves follow, made from LegacyApi.def.

#include <cuda.h>
#if CUDA_VERSION >= 13000
// Puts back the fields that cudaDeviceProp lost.
#define unifiedFunctionPointers                                                \
  unifiedFunctionPointers, clockRate, deviceOverlap, kernelExecTimeoutEnabled, \
      computeMode, maxTexture1DLinear, memoryClockRate,                        \
      singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch
#endif
// Clang's implementation of the fetches is a third of all this text.
#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
#define __nv_tex_surf_handler(...)
#include <__clang_cuda_runtime_wrapper.h>
#undef unifiedFunctionPointers

#if CUDART_VERSION >= 12000
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, __cudaReserved[14];
};
struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
};

template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Read = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  texture(int = 0, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp);
  texture(int, cudaTextureFilterMode, cudaTextureAddressMode,
          cudaChannelFormatDesc);
};
template <class T, int Shape = 1>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {
  surface();
  surface(cudaChannelFormatDesc);
};

template <class T> struct __tex2obj_channel {
  template <class U> static auto of(U *Texel) -> decltype(Texel->x);
  static T of(...);
  typedef decltype(of((T *)0)) type;
};
template <class T, int Channels> struct __tex2obj_vector {
  typedef T type;
};
#define __TEX2OBJ_VECTOR(Channel, Channels, Vector)                            \
  template <> struct __tex2obj_vector<Channel, Channels> {                     \
    typedef Vector type;                                                       \
  };
__TEX2OBJ_VECTOR(float, 2, float2)
__TEX2OBJ_VECTOR(float, 4, float4)
__TEX2OBJ_VECTOR(char, 4, char4)
__TEX2OBJ_VECTOR(signed char, 4, char4)
__TEX2OBJ_VECTOR(unsigned char, 4, uchar4)
__TEX2OBJ_VECTOR(short, 4, short4)
__TEX2OBJ_VECTOR(unsigned short, 4, ushort4)
__TEX2OBJ_VECTOR(int, 4, int4)
__TEX2OBJ_VECTOR(unsigned, 4, uint4)

template <class T, cudaTextureReadMode Read> struct __tex2obj_fetch {
  typedef T type;
};
template <class T> struct __tex2obj_fetch<T, cudaReadModeNormalizedFloat> {
  typedef typename __tex2obj_vector<
      float, sizeof(T) / sizeof(typename __tex2obj_channel<T>::type)>::type
      type;
};
template <class T, cudaTextureReadMode Read>
struct __tex2obj_gather
    : __tex2obj_vector<typename __tex2obj_channel<
                           typename __tex2obj_fetch<T, Read>::type>::type,
                       4> {};

// Also for the host: nvcc lets a definition omit its prototype's __device__.
#define __TEX2OBJ_FETCH(Name, Result, Shape, ...)                              \
  template <class T, cudaTextureReadMode Read>                                 \
  __host__ __device__ typename Result<T, Read>::type Name(                     \
      texture<T, cudaTextureType##Shape, Read>, __VA_ARGS__);
#define __TEX2OBJ_SURFACE(Shape, ...)                                          \
  template <class T>                                                           \
  __host__ __device__ T surf##Shape##read(                                     \
      surface<void, cudaSurfaceType##Shape>, __VA_ARGS__,                      \
      cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                         \
  template <class T>                                                           \
  __host__ __device__ void surf##Shape##read(                                  \
      T *, surface<void, cudaSurfaceType##Shape>, __VA_ARGS__,                 \
      cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);                         \
  template <class T>                                                           \
  __host__ __device__ void surf##Shape##write(                                 \
      T, surface<void, cudaSurfaceType##Shape>, __VA_ARGS__,                   \
      cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);
// Loose on purpose: the code once compiled, and only the arguments' own types
// are of interest.
#define __TEX2OBJ_HOST(Name)                                                   \
  template <class... Arguments> cudaError_t Name(const Arguments &...);        \
  template <class T, int Shape, int Read = 0, class... Arguments>              \
  cudaError_t Name(const Arguments &...);
#else
#define __TEX2OBJ_FETCH(...)
#define __TEX2OBJ_SURFACE(...)
#define __TEX2OBJ_HOST(...)
#endif

#if CUDART_VERSION >= 13000
extern "C" {
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *);
}
// Through a using-directive, they yield to a project's own copy of Thrust.
namespace __tex2obj_thrust {
template <class Argument, class Result> struct unary_function {
  typedef Argument argument_type;
  typedef Result result_type;
};
template <class First, class Second, class Result> struct binary_function {
  typedef First first_argument_type;
  typedef Second second_argument_type;
  typedef Result result_type;
};
} // namespace __tex2obj_thrust
namespace thrust {
using namespace __tex2obj_thrust;
}
#endif

// nvcc's min and max serve the host too.
#define __TEX2OBJ_MIN_MAX(Result, A, B)                                        \
  __host__ Result min(A, B);                                                   \
  __host__ Result max(A, B);
#define __TEX2OBJ_INTEGER(T)                                                   \
  __TEX2OBJ_MIN_MAX(T, T, T)                                                   \
  __TEX2OBJ_MIN_MAX(unsigned T, unsigned T, unsigned T)                        \
  __TEX2OBJ_MIN_MAX(unsigned T, T, unsigned T)                                 \
  __TEX2OBJ_MIN_MAX(unsigned T, unsigned T, T)
__TEX2OBJ_INTEGER(int)
__TEX2OBJ_INTEGER(long)
__TEX2OBJ_INTEGER(long long)
__TEX2OBJ_MIN_MAX(float, float, float)
__TEX2OBJ_MIN_MAX(double, double, double)
__TEX2OBJ_MIN_MAX(double, float, double)
__TEX2OBJ_MIN_MAX(double, double, float)
__host__ float rsqrtf(float);
__host__ double rsqrt(double);
