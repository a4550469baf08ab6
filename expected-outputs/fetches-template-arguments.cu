// The removed functions were templates, and some programs spell the arguments.
// RUN: %check-migration

#include "tex2obj.h"
static tex2obj::Texture<float> table;

#define BIND(...) tex2obj::call::bindTexture(__VA_ARGS__)

void load(float *data) {
  table.bind(0, data, 8);
  BIND(0, table, data, 8);
}
