// Setters and other launches run while the bound array is destroyed, and its handle comes back.
#include "driver.h"

int main(void) {
  start();
  CUmodule module = load("kernels.cubin");
  CUtexref image;
  CHECK(cuModuleGetTexRef(&image, module, "image"));
  for (int round = 0; round < 6; ++round) {
    CHECK(cuTexRefSetFilterMode(image, (CUfilter_mode)(round / 2 % 2)));
    if (round == 4)
      show("no fetch", module, "count");
    CUarray array = rampArray(100.0f * round, 4 + round, 2, 0, 0), bound;
    CHECK(cuTexRefSetArray(image, array, CU_TRSA_OVERRIDE_FORMAT));
    if (round != 3)
      show("fetch", module, "sweep");
    CHECK(cuArrayDestroy(array));
    printf("destroyed: %d\n", cuTexRefGetArray(&bound, image));
  }
  return 0;
}
