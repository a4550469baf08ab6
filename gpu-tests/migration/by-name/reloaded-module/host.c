// A module that is loaded again starts afresh, in the same context or after a reset.
#include "driver.h"

int main(void) {
  for (int life = 0; life < 2; ++life) {
    start();
    CUarray array = rampArray(100.0f * life, 8, 2, 0, 0);
    for (int round = 0; round < 3; ++round) {
      CUmodule module = load("kernels.cubin");
      CUtexref image;
      show("before the lookup", module, "sweep");
      CHECK(cuModuleGetTexRef(&image, module, "image"));
      show("before the bind", module, "sweep");
      CHECK(cuTexRefSetArray(image, array, CU_TRSA_OVERRIDE_FORMAT));
      show("unfiltered", module, "sweep");
      CHECK(cuTexRefSetFilterMode(image, CU_TR_FILTER_MODE_LINEAR)); // No launch follows.
      if (round < 2)
        CHECK(cuModuleUnload(module));
    }
    CHECK(cuDevicePrimaryCtxReset(0));
  }
  return 0;
}
