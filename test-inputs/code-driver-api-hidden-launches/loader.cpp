#include <absent/launcher.h>
#include <cuda.h>
#define DRIVER(name) cu##name

struct Job {
  CUfunction kernel;
};

void run(CUmodule module, CUfunction kernel, void **arguments) {
  CUtexref reference;
  cuModuleGetTexRef(&reference, module, "image");
  cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0);
  DRIVER(LaunchKernel)(kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0);
  absent::Kernel wrapped{kernel};
  absent::Module loaded(module);
  Job own{kernel};
  CUfunction copy(kernel);
}
