// Warp intrinsics have no exact replacement, so they are only reported.
// RUN: %check-migration --expect removed-feature:3 --no-compile --fix-removed-apis | FileCheck %s

__global__ void reduce(int *data) {
  int value = data[threadIdx.x];
  // CHECK: :[[@LINE+1]]:12: note: '__shfl_down' was removed: use the _sync form, with the{{.*}} [removed-feature]
  value += __shfl_down(value, 16);
  // CHECK: :[[@LINE+1]]:7: note: '__any' was removed: use the _sync form, with the mask of{{.*}} [removed-feature]
  if (__any(value < 0))
    *data = value;
}

void prefetch(int *data) {
  // CHECK: :[[@LINE+1]]:3: note: 'cudaMemPrefetchAsync' has other parameters now: give the device as{{.*}} [removed-feature]
  cudaMemPrefetchAsync(data, 4, 0);
}
