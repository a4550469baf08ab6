// A surface writes the array that a texture then reads.
#include "driver.h"

int main(void) {
  start();
  CUmodule module = load("kernels.cubin");
  CUarray arrays[2] = {rampArray(1, 8, 2, 0, CUDA_ARRAY3D_SURFACE_LDST),
                       rampArray(50, 8, 2, 0, CUDA_ARRAY3D_SURFACE_LDST)};
  CUsurfref canvas;
  CUtexref image;
  CUarray bound;
  CHECK(cuModuleGetSurfRef(&canvas, module, "canvas"));
  CHECK(cuModuleGetTexRef(&image, module, "image"));
  printf("unbound: %d\n", cuSurfRefGetArray(&bound, canvas));
  for (int round = 0; round < 4; ++round) {
    CHECK(cuSurfRefSetArray(canvas, arrays[round % 2], 0));
    show("before", module, "paint");
    CHECK(cuTexRefSetArray(image, arrays[round % 2], CU_TRSA_OVERRIDE_FORMAT));
    show("after", module, "readImage");
  }
  printf("not writable: %d\n", cuSurfRefSetArray(canvas, rampArray(0, 8, 2, 0, 0), 0));
  printf("flags: %d\n", cuSurfRefSetArray(canvas, arrays[0], 1));
  printf("no array: %d\n", cuSurfRefSetArray(canvas, NULL, 0));
  CHECK(cuSurfRefGetArray(&bound, canvas));
  printf("kept: %d\n", bound == arrays[1]);
  return 0;
}
