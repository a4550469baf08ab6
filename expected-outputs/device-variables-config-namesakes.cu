// An alias under #if picks between two references, in a branch that names neither.
// RUN: %check-migration --expect device-variable --also-flags -DFINE | FileCheck %s
// CHECK: note: 'cells' goes by a device-side variable: other flags could make this name mean another reference
// CHECK: 2 by parameter

#include "tex2obj.h"
namespace fine {
static tex2obj::Texture<float> cells;
static __device__ decltype(cells)::Handle cells_object;
static const tex2obj::Publisher cells_publisher(cells, cells_object);
static tex2obj::Texture<float> edges;
__global__ void own(float *out, cudaTextureObject_t edges) { *out = tex1Dfetch<float>(edges, 0); }
}
namespace coarse {
static tex2obj::Texture<int> cells;
static __device__ decltype(cells)::Handle cells_object;
static const tex2obj::Publisher cells_publisher(cells, cells_object);
static tex2obj::Texture<int> edges;
}
#ifdef FINE
namespace grid = fine;
#else
namespace grid = coarse;
#endif

__global__ void chosen(float *out, cudaTextureObject_t edges) { *out = tex1Dfetch(grid::cells_object, 0) + tex1Dfetch<int>(edges, 0); }

void run(float *data) {
  grid::cells.bind(0, data);
  fine::edges.bind(0, data);
  coarse::edges.bind(0, data);
  chosen<<<1, 1>>>(data, ::coarse::edges.object());
  fine::own<<<1, 1>>>(data, ::fine::edges.object());
}
