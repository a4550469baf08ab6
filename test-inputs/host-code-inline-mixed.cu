// Only the groups whose binds have no plain equivalent keep the header.
// RUN: %check-migration --expect header-kept:3 --style=inline | FileCheck %s

texture<float> plain;
texture<float> offset, looped, guarded;

__global__ void first(float *out) { *out = tex1Dfetch(plain, 0); }
__global__ void second(float *out) { *out = tex1Dfetch(offset, 0); }
__global__ void third(float *out) { *out = tex1Dfetch(looped, 0); }
__global__ void fourth(float *out) { *out = tex1Dfetch(guarded, 0); }

int main(int count, char **) {
  float *data;
  size_t skipped;
  cudaMalloc(&data, 64);
  cudaBindTexture(0, plain, data, 64);
  // CHECK: :[[@LINE+1]]:3: note: 'offset' keeps the support header: this bind may report{{.*}} [header-kept]
  cudaBindTexture(&skipped, offset, data + 1, 60);
  // CHECK: :[[@LINE+1]]:10: note: 'looped' keeps the support header: no statement can be{{.*}} [header-kept]
  while (cudaBindTexture(0, looped, data, 64) != cudaSuccess)
    cudaGetLastError();
  // CHECK: :[[@LINE+1]]:16: note: 'guarded' keeps the support header: no statement can be{{.*}} [header-kept]
  count > 1 && cudaBindTexture(0, guarded, data, 64);
  first<<<1, 1>>>(data);
  second<<<1, 1>>>(data);
  third<<<1, 1>>>(data);
  fourth<<<1, 1>>>(data);
}
