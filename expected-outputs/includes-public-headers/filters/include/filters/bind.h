#pragma once
#include "tex2obj.h"

inline void attach(const tex2obj::Texture<float> &table, float *data) { table.bind(0, data, 4); }
