// A local, a member and an array are migrated, though none could be bound.
// RUN: %check-migration --expect never-worked:3 | FileCheck %s

// CHECK: :[[@LINE+1]]:16: warning: 'levels' is a local, a member or an array, which could{{.*}} [never-worked]
texture<float> levels[2];

struct Cache {
  // CHECK: :[[@LINE+1]]:18: warning: 'member' is a local, a member or an array, which could{{.*}} [never-worked]
  texture<float> member;
  void load(float *data) { cudaBindTexture(0, member, data); }
};

void load(float *data) {
  // CHECK: :[[@LINE+1]]:18: warning: 'local' is a local, a member or an array, which could not{{.*}} [never-worked]
  texture<float> local;
  cudaBindTexture(0, local, data);
  cudaBindTexture(0, levels[1], data);
}
