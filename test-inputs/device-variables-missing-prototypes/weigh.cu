texture<float> weights;

__global__ void weigh(float *out) { *out = tex1Dfetch(weights, 0); }

void warmUpWeigh(float *data) {
  cudaBindTexture(0, weights, data);
  weigh<<<1, 1>>>(data);
}
