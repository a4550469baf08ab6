// A kernel that loses its type does not drag along others of that type.
// RUN: %check-migration --expect device-variable | not grep warning:

texture<float> listed, hidden;

__global__ void first(float *out) { *out = tex1Dfetch(listed, 0); }
__global__ void second(float *out) { *out = tex1Dfetch(hidden, 0); }

const void *run(float *data) {
  void (*kernel)(float *) = first;
  cudaBindTexture(0, listed, data);
  cudaBindTexture(0, hidden, data);
  kernel<<<1, 1>>>(data);
  return (const void *)second;
}
