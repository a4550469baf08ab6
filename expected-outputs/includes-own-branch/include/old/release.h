#include "tex2obj.h"
#include <cuda_runtime.h>

inline void release(const tex2obj::Texture<float> &table) { table.unbind(); }
