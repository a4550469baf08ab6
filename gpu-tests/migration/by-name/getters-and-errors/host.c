// What the getters give, and the error codes of bad arguments.
#include "driver.h"

#define TRY(label, call) printf("%s: %d\n", label, (int)(call))

static void describe(CUtexref reference) {
  CUaddress_mode modes[3];
  CUfilter_mode filter, levelFilter;
  CUarray_format format;
  CUdeviceptr address;
  CUarray array;
  CUmipmappedArray levels;
  unsigned flags;
  int channels, anisotropy;
  float bias, low, high, color[4];
  for (int dim = 0; dim < 3; ++dim)
    CHECK(cuTexRefGetAddressMode(&modes[dim], reference, dim));
  CHECK(cuTexRefGetFilterMode(&filter, reference));
  CHECK(cuTexRefGetMipmapFilterMode(&levelFilter, reference));
  CHECK(cuTexRefGetFormat(&format, &channels, reference));
  CHECK(cuTexRefGetFlags(&flags, reference));
  CHECK(cuTexRefGetMaxAnisotropy(&anisotropy, reference));
  CHECK(cuTexRefGetMipmapLevelBias(&bias, reference));
  CHECK(cuTexRefGetMipmapLevelClamp(&low, &high, reference));
  CHECK(cuTexRefGetBorderColor(color, reference));
  printf("address %d %d %d, filter %d %d, format %d x %d, flags %u, anisotropy %d\n", modes[0],
         modes[1], modes[2], filter, levelFilter, format, channels, flags, anisotropy);
  printf("levels %g %g %g, border %g %g\n", bias, low, high, color[0], color[3]);
  TRY("address", cuTexRefGetAddress(&address, reference));
  TRY("array", cuTexRefGetArray(&array, reference));
  TRY("mipmapped array", cuTexRefGetMipmappedArray(&levels, reference));
}

int main(void) {
  start();
  CUmodule module = load("kernels.cubin");
  CUfunction fetch = kernel(module, "fetch");
  CUarray array = rampArray(0, 4, 4, 0, 0);
  CUtexref image, other;
  CUsurfref canvas;
  CHECK(cuModuleGetTexRef(&image, module, "image"));
  CHECK(cuModuleGetTexRef(&other, module, "image"));
  TRY("found twice", image == other);
  TRY("unused", cuModuleGetTexRef(&other, module, "unused"));
  const char *names[] = {"absent", "canvas", "pointer", "image", "", NULL};
  for (int i = 0; i < 6; ++i)
    printf("'%s' as a texture: %d, as a surface: %d\n", names[i] ? names[i] : "(null)",
           cuModuleGetTexRef(&other, module, names[i]),
           cuModuleGetSurfRef(&canvas, module, names[i]));
  TRY("no module", cuModuleGetTexRef(&other, NULL, "image"));
  TRY("no result", cuModuleGetTexRef(NULL, module, "image"));
  describe(image);
  TRY("parameter, unbound", cuParamSetTexRef(fetch, CU_PARAM_TR_DEFAULT, image));

  float color[4] = {1, 2, 3, 4};
  CHECK(cuTexRefSetAddressMode(image, 1, CU_TR_ADDRESS_MODE_MIRROR));
  CHECK(cuTexRefSetFilterMode(image, CU_TR_FILTER_MODE_LINEAR));
  CHECK(cuTexRefSetMipmapFilterMode(image, CU_TR_FILTER_MODE_LINEAR));
  CHECK(cuTexRefSetFormat(image, CU_AD_FORMAT_HALF, 2));
  CHECK(cuTexRefSetFlags(image, CU_TRSF_NORMALIZED_COORDINATES));
  CHECK(cuTexRefSetMaxAnisotropy(image, 4));
  CHECK(cuTexRefSetMipmapLevelBias(image, 0.5f));
  CHECK(cuTexRefSetMipmapLevelClamp(image, 1, 3));
  CHECK(cuTexRefSetBorderColor(image, color));
  CHECK(cuTexRefSetAddress(NULL, image, ramp(0), 64));
  describe(image);
  TRY("parameter, linear", cuParamSetTexRef(fetch, CU_PARAM_TR_DEFAULT, image));
  CHECK(cuTexRefSetArray(image, array, 0));
  describe(image);
  CHECK(cuTexRefSetArray(image, array, CU_TRSA_OVERRIDE_FORMAT));
  describe(image);
  TRY("parameter, array", cuParamSetTexRef(fetch, CU_PARAM_TR_DEFAULT, image));
  TRY("parameter, unit 3", cuParamSetTexRef(fetch, 3, image));
  TRY("parameter, no function", cuParamSetTexRef(NULL, CU_PARAM_TR_DEFAULT, image));
  TRY("parameter, no reference", cuParamSetTexRef(fetch, CU_PARAM_TR_DEFAULT, NULL));

  CUaddress_mode mode;
  TRY("three channels", cuTexRefSetFormat(image, CU_AD_FORMAT_FLOAT, 3));
  TRY("fourth axis", cuTexRefSetAddressMode(image, 3, CU_TR_ADDRESS_MODE_WRAP));
  TRY("negative axis", cuTexRefGetAddressMode(&mode, image, -1));
  TRY("unknown flag", cuTexRefSetFlags(image, 256));
  TRY("unknown array flag", cuTexRefSetArray(image, array, 2));
  TRY("no array", cuTexRefSetArray(image, NULL, CU_TRSA_OVERRIDE_FORMAT));
  TRY("no descriptor", cuTexRefSetAddress2D(image, NULL, ramp(0), 64));
  TRY("no color", cuTexRefSetBorderColor(image, NULL));
  TRY("too large", cuTexRefSetAddress(NULL, image, ramp(0), (size_t)1 << 40));
  TRY("no place for the flags", cuTexRefGetFlags(NULL, image));
  TRY("no place for the format", cuTexRefGetFormat(NULL, NULL, image));
  TRY("flags of nothing", cuTexRefSetFlags(NULL, 0));
  TRY("address of nothing", cuTexRefSetAddress(NULL, NULL, ramp(0), 64));
  TRY("array of nothing", cuTexRefSetArray(NULL, array, CU_TRSA_OVERRIDE_FORMAT));
  TRY("launch of nothing", cuLaunchKernel(NULL, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL));
  describe(image);
  return 0;
}
