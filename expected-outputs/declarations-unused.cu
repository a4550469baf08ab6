// One texture is never named again, and one is bound but never read.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float, 2> forgotten;
static tex2obj::Texture<int> unread;

__global__ void clear(int *out) { *out = 0; }

void run(int *data) {
  unread.bind(0, data);
  clear<<<1, 1>>>(data);
}
