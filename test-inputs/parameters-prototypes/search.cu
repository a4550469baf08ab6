#include "search.h"

texture<unsigned short, 2> frame;

__global__ void search(unsigned short *out, int x) { *out = tex2D(frame, x, 0); }

void load(cudaArray *array) { cudaBindTextureToArray(frame, array); }
