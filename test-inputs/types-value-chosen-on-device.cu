// Device code picks a texture by a template argument, and returns it.
// RUN: %check-migration | not grep warning:

texture<float> front, back;

template <bool Front> __device__ texture<float> pick() { return Front ? front : back; }

template <bool Front> __global__ void copy(float *out) {
  *out = tex1Dfetch(pick<Front>(), 0);
}

void run(float *data) {
  cudaBindTexture(0, front, data);
  cudaBindTexture(0, back, data);
  copy<true><<<1, 1>>>(data);
}
