// Every other kind of launch, and the capture of a kernel that fetches nothing.
#include "driver.h"

int main(void) {
  start();
  CUmodule module = load("kernels.cubin");
  CUfunction fetch = kernel(module, "fetch");
  CUdeviceptr out = ramp(0), input = ramp(1);
  CUtexref table;
  CUstream stream;
  void *arguments[] = {&out};
  CHECK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  CHECK(cuModuleGetTexRef(&table, module, "table"));
  CHECK(cuFuncSetBlockShape(fetch, 8, 1, 1));
  CHECK(cuParamSetv(fetch, 0, &out, sizeof out));
  CHECK(cuParamSetSize(fetch, sizeof out));

  CHECK(cuTexRefSetAddress(NULL, table, input, 32));
  CHECK(cuParamSetTexRef(fetch, CU_PARAM_TR_DEFAULT, table));
  CHECK(cuLaunch(fetch));
  print("one block", out);
  CHECK(cuTexRefSetAddress(NULL, table, input + 512, 32));
  CHECK(cuLaunchGrid(fetch, 1, 1));
  print("grid", out);
  CHECK(cuTexRefSetAddress(NULL, table, input + 1024, 32));
  CHECK(cuLaunchGridAsync(fetch, 1, 1, stream));
  print("grid on a stream", out);
  CHECK(cuTexRefSetAddress(NULL, table, input + 1536, 32));
  CHECK(cuLaunchCooperativeKernel(fetch, 1, 1, 1, 8, 1, 1, 0, stream, arguments));
  print("cooperative", out);
  const CUlaunchConfig config = {1, 1, 1, 8, 1, 1, 0, stream, NULL, 0};
  CHECK(cuTexRefSetAddress(NULL, table, input + 2048, 32));
  CHECK(cuLaunchKernelEx(&config, fetch, arguments, NULL));
  print("configured", out);

  CUgraph graph;
  CUgraphExec ready;
  CHECK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  CHECK(cuTexRefSetAddress(NULL, table, input + 2560, 32));
  CHECK(cuLaunchKernel(kernel(module, "count"), 1, 1, 1, 8, 1, 1, 0, stream, arguments, NULL));
  CHECK(cuStreamEndCapture(stream, &graph));
  CHECK(cuGraphInstantiateWithFlags(&ready, graph, 0));
  CHECK(cuGraphLaunch(ready, stream));
  print("graph", out);
  show("bound during the capture", module, "fetch");
  return 0;
}
