// Pitched memory from C. A bind that fails keeps the earlier one.
#include "driver.h"

int main(void) {
  start();
  CUmodule module = load("kernels.cubin");
  CUdeviceptr memory = ramp(1);
  CUDA_ARRAY_DESCRIPTOR shape = {6, 4, CU_AD_FORMAT_FLOAT, 1};
  CUtexref image;
  CHECK(cuModuleGetTexRef(&image, module, "image"));
  CHECK(cuTexRefSetFormat(image, CU_AD_FORMAT_UNSIGNED_INT8, 2));
  CHECK(cuTexRefSetAddress2D(image, &shape, memory, 64));
  show("the descriptor's format", module, "diagonal");
  CHECK(cuTexRefSetFilterMode(image, CU_TR_FILTER_MODE_LINEAR));
  show("filtered", module, "diagonal");
  CHECK(cuTexRefSetAddress2D(image, &shape, memory + 512, 128));
  show("moved", module, "diagonal");

  printf("unaligned: %d\n", cuTexRefSetAddress2D(image, &shape, memory + 32, 64));
  printf("odd pitch: %d\n", cuTexRefSetAddress2D(image, &shape, memory, 48));
  shape.Width = 32;
  printf("wider than the pitch: %d\n", cuTexRefSetAddress2D(image, &shape, memory, 64));
  show("kept", module, "diagonal");
  shape.Width = 9;
  shape.Height = 1;
  CHECK(cuTexRefSetAddress2D(image, &shape, memory, 36));
  show("one row", module, "diagonal");
  return 0;
}
