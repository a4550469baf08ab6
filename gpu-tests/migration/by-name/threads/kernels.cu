texture<float> left;
texture<float> right;

extern "C" __global__ void addLeft(float *out) {
  const int i = threadIdx.x;
  out[i] = out[i] + tex1Dfetch(left, i);
}

extern "C" __global__ void addRight(float *out) {
  const int i = threadIdx.x;
  out[i] = out[i] + tex1Dfetch(right, i);
}
