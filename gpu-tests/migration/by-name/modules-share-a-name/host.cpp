// Two files declare one name, and the first is loaded twice. Each module has its own reference.
#include "driver.h"

int main() {
  start();
  CUmodule modules[] = {load("plain.cubin"), load("pairs.cubin"), load("plain.cubin")};
  CUtexref tables[3];
  for (int i = 0; i < 3; ++i) {
    CHECK(cuModuleGetTexRef(&tables[i], modules[i], "table"));
    CHECK(cuTexRefSetAddress(NULL, tables[i], ramp(100.0f * (i + 1)), 4096));
  }
  CHECK(cuTexRefSetFormat(tables[1], CU_AD_FORMAT_FLOAT, 2));
  for (CUmodule module : modules)
    show("first", module, "fetch");
  CHECK(cuTexRefSetAddress(NULL, tables[0], ramp(900), 16));
  for (CUmodule module : modules)
    show("second", module, "fetch");
}
