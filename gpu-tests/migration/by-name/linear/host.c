// Linear memory from C: offsets, bounds, and formats and flags that the declaration does not give.
#include "driver.h"

int main(void) {
  start();
  CUmodule module = load("kernels.cubin");
  CUdeviceptr floats = ramp(1);
  CUtexref table, quads, bytes, shades;
  size_t offset = 99;
  show("unbound", module, "readTable");

  CHECK(cuModuleGetTexRef(&table, module, "table"));
  CHECK(cuTexRefSetAddress(NULL, table, floats, 24));
  show("six floats", module, "readTable");
  CHECK(cuTexRefSetAddress(&offset, table, floats + 520, 12));
  printf("offset %zu\n", offset);
  show("from the aligned address", module, "readTable");
  printf("no place for the offset: %d\n", cuTexRefSetAddress(NULL, table, floats + 4, 12));
  show("kept", module, "readTable");
  printf("null: %d\n", cuTexRefSetAddress(NULL, table, 0, 0));

  CHECK(cuModuleGetTexRef(&quads, module, "quads"));
  CHECK(cuTexRefSetAddress(NULL, quads, floats, 4096));
  show("one channel by default", module, "readQuads");
  CHECK(cuTexRefSetFormat(quads, CU_AD_FORMAT_FLOAT, 4));
  show("four channels", module, "readQuads");

  const unsigned char data[8] = {0, 10, 20, 51, 102, 200, 254, 255};
  CUdeviceptr small = upload(data, sizeof data);
  CHECK(cuModuleGetTexRef(&bytes, module, "bytes"));
  CHECK(cuModuleGetTexRef(&shades, module, "shades"));
  CHECK(cuTexRefSetFormat(bytes, CU_AD_FORMAT_UNSIGNED_INT8, 1));
  CHECK(cuTexRefSetFormat(shades, CU_AD_FORMAT_UNSIGNED_INT8, 1));
  CHECK(cuTexRefSetAddress(NULL, bytes, small, sizeof data));
  CHECK(cuTexRefSetAddress(NULL, shades, small, sizeof data));
  show("shades", module, "readShades");
  show("bytes without the flag", module, "readBytes");
  CHECK(cuTexRefSetFlags(bytes, CU_TRSF_READ_AS_INTEGER));
  show("bytes", module, "readBytes");
  return 0;
}
