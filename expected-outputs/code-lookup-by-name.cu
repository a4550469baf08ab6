// A lookup by string still fails. One by address still works.
// RUN: %check-migration --expect lookup-by-name | FileCheck %s

#include "tex2obj.h"
static tex2obj::Texture<float> table;

void load(float *data) {
  const tex2obj::Reference *found;
  // CHECK: :[[@LINE+1]]:7: warning: a lookup by name already failed before migration [lookup-by-name]
  if (tex2obj::getReference(&found, "table") != cudaSuccess)
    tex2obj::getReference(&found, &table);
  tex2obj::call::bindTexture(0, found, data, &found->channelDesc, 64);
}
