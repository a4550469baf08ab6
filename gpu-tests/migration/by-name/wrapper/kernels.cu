#define LAYER(number) texture<float, 1, cudaReadModeElementType> layer##number
LAYER(0);
LAYER(1);
LAYER(2);

extern "C" __global__ void blend(float *out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch(layer0, i) + 10 * tex1Dfetch(layer1, i) + 100 * tex1Dfetch(layer2, i);
}
