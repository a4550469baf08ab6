#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) if ((call) != cudaSuccess) { cudaDeviceReset(); exit(1); }

void attach(float *);
void run(float *);

static void quit() {
  cudaDeviceReset();
  exit(0);
}

int main(int count, char **) {
  float host[2] = {7, 0}, *data;
  CHECK(cudaSetDevice(0));
  CHECK(cudaMalloc((void **)&data, sizeof host));
  CHECK(cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice));
  for (int round = 0;; ++round) {
    attach(data);
    run(data);
    CHECK(cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost));
    printf("%g\n", host[1]);
    if (round == count)
      quit();
  }
}
