// Each thread unbinds before it ends, but they run at once on two devices.
// RUN: %check-migration --expect header-kept --style=inline | FileCheck %s
#include <thread>

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void work(int device, float *data) {
  // CHECK: :[[@LINE+1]]:{{.*}} 'table' keeps the support header: each thread may choose another device
  cudaSetDevice(device);
  cudaBindTexture(0, table, data, 4);
  copy<<<1, 1>>>(data);
  cudaUnbindTexture(table);
}

int main() {
  std::thread other(work, 1, nullptr);
  work(0, nullptr);
  other.join();
}
