#include "tex2obj.h"
#include "search.h"

static tex2obj::Texture<unsigned short, 2> frame;
cudaTextureObject_t search_frame() { return frame.object(); }

__global__ void search(unsigned short *out, int x, cudaTextureObject_t frame) { *out = tex2D<unsigned short>(frame, x, 0); }

void load(cudaArray *array) { frame.bind(array); }
