#pragma once

inline void attach(const texture<float> &table, float *data) { cudaBindTexture(0, table, data, 4); }
