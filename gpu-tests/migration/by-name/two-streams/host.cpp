// Launches that wait in two streams keep the binding that they were made with.
#include "driver.h"

int main() {
  start();
  CUmodule module = load("kernels.cubin");
  CUfunction slowFetch = kernel(module, "slowFetch");
  CUtexref table;
  CUstream streams[2];
  CUdeviceptr inputs[4], outputs[8];
  CHECK(cuModuleGetTexRef(&table, module, "table"));
  for (CUstream &stream : streams)
    CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  for (int i = 0; i < 4; ++i)
    inputs[i] = ramp(100.0f * (i + 1));
  for (CUdeviceptr &output : outputs)
    output = ramp(0);

  // Of each pair, the second launch starts only when the first has ended.
  for (int i = 0; i < 8; ++i) {
    long long cycles = i % 2 ? 0 : 20000000;
    void *arguments[] = {&outputs[i], &cycles};
    CHECK(cuTexRefSetAddress(NULL, table, inputs[i / 2], 4096));
    CHECK(cuLaunchKernel(slowFetch, 1, 1, 1, 8, 1, 1, 0, streams[i / 2 % 2], arguments, NULL));
  }
  for (CUdeviceptr output : outputs)
    print("output", output);
}
