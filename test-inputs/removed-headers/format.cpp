#include <cuda_surface_types.h>
#include <cuda_texture_types.h>

int bits(cudaChannelFormatDesc format) { return format.x; }
