// Warp intrinsics have no exact replacement, so they are only reported.
// RUN: %check-migration --expect removed-feature:2 --no-compile --fix-removed-apis | FileCheck %s

__global__ void reduce(int *data) {
  int value = data[threadIdx.x];
  // CHECK: :[[@LINE+1]]:12: note: '__shfl_down' was removed: if the whole warp takes part, write __shfl_down_sync(0xffffffff, value, 16) [removed-feature]
  value += __shfl_down(value, 16);
  // CHECK: :[[@LINE+1]]:7: note: '__any' was removed: if the whole warp takes part, write __any_sync(0xffffffff, value < 0) [removed-feature]
  if (__any(value < 0))
    *data = value;
}
