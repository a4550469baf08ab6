// Constructors fetch, and are called with and without brackets.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
static tex2obj::Texture<float> table;

struct Cell {
  __device__ Cell(tex2obj::Handle<float> table) : value(tex1Dfetch(table, 0)) {}
  __device__ explicit Cell(int i, tex2obj::Handle<float> table) : value(tex1Dfetch(table, i)) {}
  float value;
};

struct Pair {
  __device__ Pair(int i, tex2obj::Handle<float> table) : first(i, table), second(table) {}
  Cell first, second;
};

__global__ void sum(float *out, tex2obj::Handle<float> table) {
  Cell origin(table);
  Cell braced{1, table};
  *out = origin.value + braced.value + Cell(2, table).value + Pair(3, table).second.value;
}

void run(float *data) {
  table.bind(0, data);
  sum<<<1, 1>>>(data, table.handle());
}
