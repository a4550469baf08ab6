// Other flags make these calls mean the project's own, so they are left with a note.
// RUN: %check-migration --expect removed-feature:3 --no-compile --fix-removed-apis

#ifdef FULL_WIDTH
#define mul24(a, b) ((a) * (b))
#endif
#ifdef WIDE
typedef double real;
#else
typedef float real;
#endif
__device__ double saturate(double v) { return v < 0 ? 0 : v > 1 ? 1 : v; }

namespace image {
#ifdef OWN_MATH
__device__ unsigned umul24(unsigned a, unsigned b) { return a * b; }
#endif
__global__ void scale(real *out, int a, unsigned b) {
  *out = saturate(*out) + mul24(a, a) + umul24(b, b) + int_as_float(a);
}
}
