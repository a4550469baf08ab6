// Binds and unbinds that are checked, pasted, returned, or a body with no braces.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h
#include <cstdio>

#define cuda(call) do { if (cuda##call != cudaSuccess) return 1; } while (0)

texture<float> table;

__global__ void copy(float *out) { out[64] = tex1Dfetch(table, 0); }

cudaError_t release() {
  return cudaUnbindTexture(table);
}

void show(float *data) {
  float value;
  copy<<<1, 1>>>(data);
  cudaMemcpy(&value, data + 64, sizeof value, cudaMemcpyDeviceToHost);
  printf("%g\n", value);
}

int main(int count, char **) {
  float host[256] = {3}, *data;
  host[128] = 5;
  cuda(Malloc(&data, sizeof host));
  cuda(Memcpy(data, host, sizeof host, cudaMemcpyHostToDevice));
  cuda(BindTexture(0, table, data, 4));
  show(data);
  if (count < 5)
    cuda(BindTexture(0, table, data + 128, 4)); // the second half
  else
    cudaUnbindTexture(table);
  show(data);
  if (release() != cudaSuccess)
    return 1;
  show(data);
  if (cudaBindTexture(0, table, data, 4) != cudaSuccess)
    return 1;
  show(data);
}
