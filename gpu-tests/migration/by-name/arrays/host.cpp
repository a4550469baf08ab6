// Every shape of array. The arguments of `plane`'s constructor never reached the driver.
#include "driver.h"

static CUtexref bind(CUmodule module, const char *name, CUarray array) {
  CUtexref reference;
  CHECK(cuModuleGetTexRef(&reference, module, name));
  CHECK(cuTexRefSetArray(reference, array, CU_TRSA_OVERRIDE_FORMAT));
  return reference;
}

int main() {
  start();
  CUmodule module = load("kernels.cubin");
  bind(module, "line", rampArray(10, 8, 0, 0, 0));
  bind(module, "plane", rampArray(100, 4, 4, 0, 0));
  bind(module, "volume", rampArray(200, 4, 4, 4, 0));
  bind(module, "stack", rampArray(300, 4, 4, 3, CUDA_ARRAY3D_LAYERED));
  bind(module, "cube", rampArray(400, 4, 4, 6, CUDA_ARRAY3D_CUBEMAP));
  show("1D", module, "readLine");
  show("2D", module, "readPlane");
  show("3D", module, "readVolume");
  show("layered", module, "readStack");
  show("cubemap", module, "readCube");

  const CUDA_ARRAY3D_DESCRIPTOR shape = {8, 8, 0, CU_AD_FORMAT_FLOAT, 1, 0};
  CUmipmappedArray levels;
  CHECK(cuMipmappedArrayCreate(&levels, &shape, 3));
  for (unsigned level = 0; level < 3; ++level) {
    CUarray array;
    CHECK(cuMipmappedArrayGetLevel(&array, levels, level));
    fill(array, 1000.0f * level);
  }
  CUtexref pyramid;
  CHECK(cuModuleGetTexRef(&pyramid, module, "pyramid"));
  CHECK(cuTexRefSetMipmappedArray(pyramid, levels, CU_TRSA_OVERRIDE_FORMAT));
  CHECK(cuTexRefSetFlags(pyramid, CU_TRSF_NORMALIZED_COORDINATES));
  show("first level only", module, "readPyramid");
  CHECK(cuTexRefSetMipmapLevelClamp(pyramid, 0, 2));
  show("nearest level", module, "readPyramid");
  CHECK(cuTexRefSetMipmapFilterMode(pyramid, CU_TR_FILTER_MODE_LINEAR));
  CHECK(cuTexRefSetMipmapLevelBias(pyramid, 0.5f));
  show("between levels", module, "readPyramid");
  CHECK(cuMipmappedArrayDestroy(levels));
}
