// An absent header defines both the texel and the function that binds.
// RUN: %check-migration --exit 1 --expect missing-header,outside-function --no-compile-input --no-compile | FileCheck %s

#include "absent.h"

texture<uchar, 2> image;

__global__ void copy(int *out) { *out = tex2D(image, 0, 0); }

void run(Matrix pixels) {
  // CHECK: :[[@LINE+1]]:3: error: a reference is handed to 'bindTexture'{{.*}} [outside-function]
  bindTexture(&image, pixels);
  copy<<<1, 1>>>(0);
}
