#include "tex2obj.h"
static tex2obj::Texture<float> table;

void load(float *data) { table.bind(0, data); }
