// Its port rounds once where this rounds twice, as another compiler might.
#include "helpers.h"

texture<float, 1> table;

__global__ void scale(float *out) {
  out[threadIdx.x] =
      __fadd_rn(__fmul_rn(tex1Dfetch(table, threadIdx.x), 0.3f), 0.7f);
}

int main() {
  std::vector<float> host(256);
  for (int i = 0; i < 256; ++i)
    host[i] = i * 1.1f;
  CHECK(cudaBindTexture(0, table, upload(host), 1024));
  float *out = upload(std::vector<float>(256));
  scale<<<1, 256>>>(out);
  for (float value : download(out, 256))
    printf("%.9g\n", value);
}
