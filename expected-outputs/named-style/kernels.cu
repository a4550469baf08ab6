#include "tex2obj_handles.h"
#define FETCH(name, i) tex1Dfetch(t_##name, i)

__device__ cudaTextureObject_t image;
__device__ bool image_is_texture;
__device__ tex2obj::SurfaceHandle<void, 2> canvas;
__device__ bool canvas_is_surface;
extern "C" {
__device__ tex2obj::Handle<float4, 1> t_rays;
__device__ bool t_rays_is_texture;
__device__ tex2obj::Handle<int, 1> t_indices;
__device__ bool t_indices_is_texture;
}

extern "C" __global__ void paint() { surf2Dwrite(tex2D<float4>(image, 0.5f, 0.5f).x, canvas, 0, 0); }
extern "C" __global__ void trace(float *out) { *out = FETCH(rays, FETCH(indices, 0)).x; }
