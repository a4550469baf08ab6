#include <cuda.h>

void load(CUarray array) {
  CUmodule module;
  CUtexref reference;
  cuModuleLoad(&module, "kernel.ptx");
  cuModuleGetTexRef(&reference, module, "image");
  cuTexRefSetArray(reference, array, CU_TRSA_OVERRIDE_FORMAT);
}
