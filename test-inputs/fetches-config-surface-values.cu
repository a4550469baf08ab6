// A surface object's functions take fewer types than a reference's did, so only
// a value whose type no flag changes goes through a plain object.
// RUN: %check-migration --also-flags -DWIDE --also-flags -DPIXEL=double | not grep -E 'warning:|note:'

#ifdef WIDE
typedef double real;
#else
typedef float real;
#endif
#ifndef PIXEL
#define PIXEL int
#endif

surface<void, 2> byTypedef;
surface<void, 2> byMacro;
surface<void, 2> byTemplate;
surface<void, 2> wide;
surface<void, 2> plain;

template <class T> __device__ void put(T value) { surf2Dwrite(value, byTemplate, 0, 0); }

__global__ void store(real value, double *out, float4 *colours) {
  surf2Dwrite(2 * value, byTypedef, 0, 0);
  put(surf2Dread<PIXEL>(byMacro, 0, 0));
  surf2Dread(out, wide, 0, 0);
  surf2Dwrite(colours[0], plain, 0, 0);
  surf2Dwrite((float)value, plain, 0, 0);
}

void run(cudaArray *array) {
  cudaBindSurfaceToArray(byTypedef, array);
  cudaBindSurfaceToArray(byMacro, array);
  cudaBindSurfaceToArray(byTemplate, array);
  cudaBindSurfaceToArray(wide, array);
  cudaBindSurfaceToArray(plain, array);
  store<<<1, 1>>>(1, 0, 0);
}
