// Cooperative, captured, graph-node, extended and forwarded launches.
#include "expect.h"
#include <cooperative_groups.h>

texture<float> gridTex, capturedTex, nodeTex, extendedTex, forwardedTex;

__global__ void wholeGrid(float *out, float scale) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  const float value = tex1Dfetch(gridTex, (int)grid.thread_rank());
  grid.sync();
  out[grid.thread_rank()] = scale * value;
}

__global__ void captured(float *out) {
  out[threadIdx.x] += tex1Dfetch(capturedTex, threadIdx.x);
}
__global__ void node(float *out) {
  out[threadIdx.x] = tex1Dfetch(nodeTex, threadIdx.x);
}
__global__ void extended(float *out) {
  out[threadIdx.x] = tex1Dfetch(extendedTex, threadIdx.x);
}
__global__ void forwarded(float *out, int add) {
  out[threadIdx.x] = tex1Dfetch(forwardedTex, threadIdx.x) + add;
}

template <class Kernel, class... Arguments>
void launch(Kernel kernel, Arguments... arguments) {
  kernel<<<1, N>>>(arguments...);
}

static void replay(cudaGraph_t graph, cudaStream_t stream, int times) {
  cudaGraphExec_t ready;
  CHECK(cudaGraphInstantiateWithFlags(&ready, graph, 0));
  for (int i = 0; i < times; ++i)
    CHECK(cudaGraphLaunch(ready, stream));
}

int main() {
  float *out = ramp(0), scale = 3;
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));

  CHECK(cudaBindTexture(0, gridTex, ramp(10)));
  void *arguments[] = {&out, &scale};
  CHECK(cudaLaunchCooperativeKernel((void *)wholeGrid, 2, N / 2, arguments));
  expect("cooperative", out, 30, 3);

#if CUDART_VERSION >= 12000 // a launch with references cannot be captured
  cudaGraph_t graph;
  CHECK(cudaBindTexture(0, capturedTex, ramp(20)));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  captured<<<1, N, 0, stream>>>(out);
  CHECK(cudaStreamEndCapture(stream, &graph));
  replay(graph, stream, 2);
  expect("captured", out, 40, 2, false);

  CHECK(cudaBindTexture(0, nodeTex, ramp(30)));
  cudaKernelNodeParams parameters = {};
  parameters.func = (void *)node;
  parameters.gridDim = 1;
  parameters.blockDim = N;
  parameters.kernelParams = arguments;
  cudaGraphNode_t added;
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddKernelNode(&added, graph, 0, 0, &parameters));
  replay(graph, stream, 1);
  expect("node", out, 30, 1, false);
#endif

  CHECK(cudaBindTexture(0, extendedTex, ramp(40)));
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = N;
  CHECK(cudaLaunchKernelEx(&config, extended, out));
  expect("extended", out, 40, 1);

  for (int first = 50; first <= 60; first += 10) {
    CHECK(cudaBindTexture(0, forwardedTex, ramp(first)));
    launch(forwarded, out, 5);
    expect("forwarded", out, first + 5, 1);
  }
}
