// Each thread unbinds before it ends, but they run at once on two devices.
// RUN: %check-migration --expect header-kept --style=inline | FileCheck %s
#include "tex2obj.h"
#include <thread>

static tex2obj::Texture<float> table;

__global__ void copy(float *out, cudaTextureObject_t table) { *out = tex1Dfetch<float>(table, 0); }

void work(int device, float *data) {
  // CHECK: :[[@LINE+1]]:{{.*}} 'table' keeps the support header: each thread may choose another device
  cudaSetDevice(device);
  table.bind(0, data, 4);
  copy<<<1, 1>>>(data, table.object());
  table.unbind();
}

int main() {
  std::thread other(work, 1, nullptr);
  work(0, nullptr);
  other.join();
}
