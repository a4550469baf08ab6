#include "tex2obj.h"
static tex2obj::Texture<ELEMENT> NAME(table);

__global__ void NAME(copy)(ELEMENT *out, decltype(::NAME(table))::Handle NAME(table)) { *out = tex1Dfetch(NAME(table), 0); }

void NAME(run)(ELEMENT *data) {
  NAME(table).bind(0, data);
  NAME(copy)<<<1, 1>>>(data, NAME(table).handle());
}
#undef ELEMENT
#undef NAME
