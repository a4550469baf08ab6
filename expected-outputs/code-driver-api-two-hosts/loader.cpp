#include <cuda.h>

void run(CUmodule module, CUfunction kernel, const char *name, void **arguments) {
  CUtexref reference;
  cuModuleGetTexRef(&reference, module, name);
  cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0);
}
