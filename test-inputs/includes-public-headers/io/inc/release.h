#pragma once

inline void release(const textureReference *table) { cudaUnbindTexture(table); }
