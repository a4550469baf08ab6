// A surface object's functions take fewer types than a reference's did, so only
// a value whose type no flag changes goes through a plain object.
// RUN: %check-migration --also-flags -DWIDE --also-flags -DPIXEL=double | not grep -E 'warning:|note:'

#include "tex2obj.h"
#ifdef WIDE
typedef double real;
#else
typedef float real;
#endif
#ifndef PIXEL
#define PIXEL int
#endif

static tex2obj::Surface<void, 2> byTypedef;
static tex2obj::Surface<void, 2> byMacro;
static tex2obj::Surface<void, 2> byTemplate;
static tex2obj::Surface<void, 2> wide;
static tex2obj::Surface<void, 2> plain;

template <class T> __device__ void put(T value, tex2obj::SurfaceHandle<void, 2> byTemplate) { surf2Dwrite(value, byTemplate, 0, 0); }

__global__ void store(real value, double *out, float4 *colours, tex2obj::SurfaceHandle<void, 2> byTypedef,
                      tex2obj::SurfaceHandle<void, 2> byMacro, tex2obj::SurfaceHandle<void, 2> byTemplate,
                      tex2obj::SurfaceHandle<void, 2> wide, cudaSurfaceObject_t plain) {
  surf2Dwrite(2 * value, byTypedef, 0, 0);
  put(surf2Dread<PIXEL>(byMacro, 0, 0), byTemplate);
  surf2Dread(out, wide, 0, 0);
  surf2Dwrite(colours[0], plain, 0, 0);
  surf2Dwrite((float)value, plain, 0, 0);
}

void run(cudaArray *array) {
  byTypedef.bind(array);
  byMacro.bind(array);
  byTemplate.bind(array);
  wide.bind(array);
  plain.bind(array);
  store<<<1, 1>>>(1, 0, 0, byTypedef.handle(), byMacro.handle(), byTemplate.handle(), wide.handle(), plain.object());
}
