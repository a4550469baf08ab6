// Wrong: the object is one element short.
#include "objects.h"

__global__ void fused(cudaTextureObject_t table, float *out) {
  out[threadIdx.x] = fmaf(tex1Dfetch<float>(table, threadIdx.x), 0.3f, 0.7f);
}

int main() {
  std::vector<float> host(256);
  for (int i = 0; i < 256; ++i)
    host[i] = i * 1.1f;
  float *out = upload(std::vector<float>(256));
  fused<<<1, 256>>>(overBuffer(upload(host), 256 - wrong), out);
  for (float value : download(out, 256))
    printf("%.9g\n", value);
}
