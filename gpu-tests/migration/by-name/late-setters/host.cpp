// Each setting takes effect at the next launch, with no new bind.
#include "driver.h"

int main() {
  start();
  CUmodule module = load("kernels.cubin");
  CUtexref image;
  CHECK(cuModuleGetTexRef(&image, module, "image"));
  CHECK(cuTexRefSetFormat(image, CU_AD_FORMAT_SIGNED_INT16, 2));
  CHECK(cuTexRefSetArray(image, rampArray(1, 4, 2, 0, 0), 0));
  CHECK(cuTexRefSetFormat(image, CU_AD_FORMAT_FLOAT, 1));
  show("format after the array", module, "sweep");

  float color[4] = {-7, 0, 0, 0};
  CHECK(cuTexRefSetBorderColor(image, color));
  for (int normalized = 0; normalized < 2; ++normalized)
    for (int filter = 0; filter < 2; ++filter)
      for (int address = 0; address < 4; ++address) {
        CHECK(cuTexRefSetFlags(image, normalized ? CU_TRSF_NORMALIZED_COORDINATES : 0));
        CHECK(cuTexRefSetFilterMode(image, CUfilter_mode(filter)));
        CHECK(cuTexRefSetAddressMode(image, 0, CUaddress_mode(address)));
        printf("normalized %d, filter %d, address %d", normalized, filter, address);
        show("", module, "sweep");
      }
}
