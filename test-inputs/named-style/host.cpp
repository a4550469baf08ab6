#include <cuda.h>

static CUtexref find(CUmodule module, const char *name) {
  CUtexref reference;
  cuModuleGetTexRef(&reference, module, name);
  return reference;
}

void paint(CUmodule module, CUfunction kernel, CUarray pixels, CUarray target) {
  CUsurfref canvas;
  cuModuleGetSurfRef(&canvas, module, "canvas");
  cuSurfRefSetArray(canvas, target, 0);
  cuTexRefSetArray(find(module, "image"), pixels, CU_TRSA_OVERRIDE_FORMAT);
  cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0);
  cuArrayDestroy(pixels);
}
