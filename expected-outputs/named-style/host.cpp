#include "tex2obj_driver.h"
#include <cuda.h>

static CUtexref find(CUmodule module, const char *name) {
  CUtexref reference;
  tex2objModuleGetTexRef(&reference, module, name);
  return reference;
}

void paint(CUmodule module, CUfunction kernel, CUarray pixels, CUarray target) {
  CUsurfref canvas;
  tex2objModuleGetSurfRef(&canvas, module, "canvas");
  tex2objSurfRefSetArray(canvas, target, 0);
  tex2objTexRefSetArray(find(module, "image"), pixels, CU_TRSA_OVERRIDE_FORMAT);
  tex2objLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0);
  tex2objArrayDestroy(pixels);
}
