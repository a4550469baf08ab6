// A captured launch takes a parameter. A node's untyped list cannot.
// RUN: %check-migration --expect device-variable | not grep warning:

texture<float> captured, listed;

__global__ void first(float *out) { *out = tex1Dfetch(captured, 0); }
__global__ void second(float *out) { *out = tex1Dfetch(listed, 0); }

void record(float *data, cudaStream_t stream, cudaGraph_t *graph) {
  cudaBindTexture(0, captured, data);
  cudaBindTexture(0, listed, data);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  first<<<1, 1, 0, stream>>>(data);
  cudaStreamEndCapture(stream, graph);

  void *arguments[] = {&data};
  cudaKernelNodeParams parameters = {(void *)second, 1, 1, 0, arguments};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, *graph, 0, 0, &parameters);
}
