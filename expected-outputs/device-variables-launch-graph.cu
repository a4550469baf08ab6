// A captured launch takes a parameter. A node's untyped list cannot.
// RUN: %check-migration --expect device-variable | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> captured, listed;
static __device__ cudaTextureObject_t listed_object;
static const tex2obj::Publisher listed_publisher(listed, listed_object);

__global__ void first(float *out, cudaTextureObject_t captured) { *out = tex1Dfetch<float>(captured, 0); }
__global__ void second(float *out) { *out = tex1Dfetch<float>(listed_object, 0); }

void record(float *data, cudaStream_t stream, cudaGraph_t *graph) {
  captured.bind(0, data);
  listed.bind(0, data);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  first<<<1, 1, 0, stream>>>(data, captured.object());
  cudaStreamEndCapture(stream, graph);

  void *arguments[] = {&data};
  cudaKernelNodeParams parameters = {(void *)second, 1, 1, 0, arguments};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, *graph, 0, 0, &parameters);
}
