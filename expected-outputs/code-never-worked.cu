// A local, a member and an array are migrated, though none could be bound.
// RUN: %check-migration --expect never-worked:3 | FileCheck %s

#include "tex2obj.h"
// CHECK: :[[@LINE+1]]:16: warning: 'levels' is a local, a member or an array, which could{{.*}} [never-worked]
static tex2obj::Texture<float> levels[2];

struct Cache {
  // CHECK: :[[@LINE+1]]:18: warning: 'member' is a local, a member or an array, which could{{.*}} [never-worked]
  tex2obj::Texture<float> member;
  void load(float *data) { member.bind(0, data); }
};

void load(float *data) {
  // CHECK: :[[@LINE+1]]:18: warning: 'local' is a local, a member or an array, which could not{{.*}} [never-worked]
  tex2obj::Texture<float> local;
  local.bind(0, data);
  levels[1].bind(0, data);
}
