// Must compile as C++11 without a warning, as device code and as host code,
// after the macros and beside the names that legacy programs have.
#include <cuda_runtime.h>
#include <functional>
#include <type_traits>
using namespace std;

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define Status int
#define T float
#define by blockIdx.y
#define error(text) puts(text)
#define uchar unsigned char
#define uint unsigned int
#define N 1
#define count 1
#define data 1
#define depth 1
#define dim 1
#define f 1
#define height 1
#define level 1
#define offset 1
#define pitch 1
#define res 256
#define size 1
#define w 1
#define width 1
#define x 1
#define y 1
#define z 1
int map, mutex;
#pragma pack(1)

#ifdef __CUDACC__
template <class Any> __device__ float fetchBeforeTheHeader(Any Texture) {
  return tex2D(Texture, 1, 2);
}
#endif

extern "C" {
#include "AllParts.h"
}
#include "../../tool/runtime/tex2obj.h"
static_assert(res == 256, "macros are restored");

struct Packed {
  char First;
  int Second;
};
static_assert(sizeof(Packed) == 5, "the packing is restored");
static_assert(alignof(tex2obj::Reference) == alignof(void *), "and not used");
#pragma pack()

using tex2obj::Handle;
constexpr cudaTextureReadMode Normalized = cudaReadModeNormalizedFloat;

static tex2obj::Texture<uchar4, 2, Normalized> Photo(1, cudaFilterModeLinear);
static tex2obj::Texture<float, 2>
    One({{tex2obj::Late::filterMode, cudaFilterModeLinear}});
static tex2obj::Texture<float, 2> Two({{tex2obj::Late::normalized, 0},
                                       {tex2obj::Late::mipmapLevelBias, 0.5f}},
                                      1, cudaFilterModeLinear);
static tex2obj::Texture<float, 2> Braced{1, cudaFilterModeLinear};
static tex2obj::Surface<void, 2> Canvas;
tex2obj::Texture<float3> NeverFetched;
struct tex2obj::Reference Placeholder;

// Helpers with the header's names must not be ambiguous.
template <class Any> int bindTexture(size_t *, const Any &, const void *) {
  return 0;
}
template <class Any> int bindArray(const Any &, cudaArray_t) { return 0; }
template <class Any> int unbindTexture(const Any &) { return 0; }
template <class Any> int held(const Any &) { return 0; }
template <class Any> int release(const Any &) { return 0; }
int getReference(const tex2obj::Reference **, const void *) { return 0; }

int useHolders(cudaArray_t Array, const float *Memory) {
  const tex2obj::Reference *Found = nullptr;
  Photo.bind(0, Memory, 0);
  Photo.bind(NULL, Memory, &Photo.channelDesc, 0);
  tex2obj::call::bindTexture(0, Photo, NULL, 0);
  tex2obj::call::bindArray(&Canvas, Array, Photo.channelDesc);
  NeverFetched.handle();
  return bindTexture(nullptr, Photo, Memory) + bindArray(Photo, Array) +
         unbindTexture(Photo) + held(Photo) + release(Photo) +
         getReference(&Found, &Photo);
}

#ifdef __CUDACC__
static __device__ Handle<uchar4, 2, Normalized> PhotoObject;
static const tex2obj::Publisher PhotoPublisher(Photo, PhotoObject);

namespace program {
__device__ float tex2D(int) { return 0; } // hides the global ones
__global__ void kernel(float4 *Out, Handle<float, 2> Image, Handle<float3>,
                       tex2obj::SurfaceHandle<void, 2> Paper) {
  Out[0] = tex2D(PhotoObject, 1, 2.0);
  Out[1] = ::tex2D<uchar4>(PhotoObject, tex2D(Image, tex2D(0), 0), 0);
  Out[2] =
      tex2DGrad(PhotoObject, fetchBeforeTheHeader(Image), 2, {1, 2}, {3, 4});
  Out[3] = tex2Dgather(Image, 1, 2);
  surf2Dwrite(surf2Dread<float4>(Paper, 0, 0), Paper, 16, 0);
  struct Pair {
    short Low, High;
  } Both;
  surf2Dread(&Both, Paper, 4, 0, cudaBoundaryModeClamp);
  surf2Dwrite(Both, Paper, 0, 1);
  surf2Dwrite(surf2Dread<double>(Paper, 0, 0), Paper, 8, 0);
}
} // namespace program

// Each fetch returns the type that it does for a reference.
#if CUDART_VERSION < 12000
#ifdef __clang__
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#else
#pragma nv_diag_suppress 1215
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
template <class Type> __device__ const Type &any();
#define SAME(Fetch, Shape, ...)                                                \
  static_assert(                                                               \
      is_same<decltype(Fetch(                                                  \
                  any<texture<Texel, cudaTextureType##Shape, Read>>(),         \
                  __VA_ARGS__)),                                               \
              decltype(Fetch(Handle<Texel, cudaTextureType##Shape, Read>(),    \
                             __VA_ARGS__))>::value,                            \
      #Fetch)
#define SAME_THREE(Shape, Slope, ...)                                          \
  SAME(tex##Shape, Shape, __VA_ARGS__);                                        \
  SAME(tex##Shape##Lod, Shape, __VA_ARGS__, 0);                                \
  SAME(tex##Shape##Grad, Shape, __VA_ARGS__, Slope(), Slope())

template <cudaTextureReadMode Read, class Texel>
__device__ int sameAsReferences() {
  SAME(tex1Dfetch, 1D, 0);
  SAME(tex2Dgather, 2D, 0, 0);
  SAME_THREE(1D, float, 0);
  SAME_THREE(2D, float2, 0, 0);
  SAME_THREE(3D, float4, 0, 0, 0);
  SAME_THREE(1DLayered, float, 0, 0);
  SAME_THREE(2DLayered, float2, 0, 0, 0);
  SAME_THREE(Cubemap, float4, 0, 0, 0);
  SAME_THREE(CubemapLayered, float4, 0, 0, 0, 0);
  return 0;
}

template <cudaTextureReadMode Read, class... Texels> __device__ int allSame() {
  const int Each[] = {sameAsReferences<Read, Texels>()...};
  return Each[0];
}

#define NARROW                                                                 \
  char, signed char, unsigned char, char1, char2, char4, uchar1, uchar2,       \
      uchar4, short, unsigned short, short1, short2, short4, ushort1, ushort2, \
      ushort4
template __device__ int allSame<Normalized, NARROW>();
template __device__ int
allSame<cudaReadModeElementType, NARROW, int, unsigned, int1, int2, int4, uint1,
        uint2, uint4, float, float1, float2, float4>();
#endif
#endif
