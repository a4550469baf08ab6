// The absent header's class may declare density() virtual, and call it.
// RUN: %check-migration --expect device-variable,missing-header --no-compile-input --no-compile | FileCheck %s

#include "tex2obj.h"
#include "shape.h"

static tex2obj::Texture<float> table;
static __device__ cudaTextureObject_t table_object;
static const tex2obj::Publisher table_publisher(table, table_object);

// CHECK: :[[@LINE+1]]:16: note: 'table' goes by a device-side variable: this base class is unknown
struct Vapor : Shape {};
struct Cloud : Vapor {
  __device__ float density(int i) const { return tex1Dfetch<float>(table_object, i); }
};

__global__ void weigh(float *out) { *out = Cloud().density(0); }

void run(float *data) {
  table.bind(0, data);
  weigh<<<1, 1>>>(data);
}
