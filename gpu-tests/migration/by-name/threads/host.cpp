// Two threads rebind a reference each, in one module, and launch on their own streams.
#include "driver.h"
#include <thread>

static void work(CUmodule module, const char *name, const char *function, CUdeviceptr sums) {
  start();
  CUdeviceptr inputs[] = {ramp(1), ramp(20), ramp(300)};
  CUtexref reference;
  CUstream stream;
  void *arguments[] = {&sums};
  CHECK(cuModuleGetTexRef(&reference, module, name));
  CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  for (int round = 0; round < 2000; ++round) {
    CHECK(cuTexRefSetAddress(NULL, reference, inputs[round % 3], 32));
    CHECK(cuLaunchKernel(kernel(module, function), 1, 1, 1, 8, 1, 1, 0, stream, arguments, NULL));
  }
}

int main() {
  start();
  CUmodule module = load("kernels.cubin");
  CUdeviceptr left = ramp(0), right = ramp(5);
  std::thread other(work, module, "left", "addLeft", left);
  work(module, "right", "addRight", right);
  other.join();
  print("left", left);
  print("right", right);
}
