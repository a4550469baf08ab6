#define FETCH(name, i) tex1Dfetch(t_##name, i)

static texture<uchar4, 2, cudaReadModeNormalizedFloat> image(1, cudaFilterModeLinear);
surface<void, 2> canvas;
extern "C" {
texture<float4, 1> t_rays;
texture<int, 1> t_indices;
}

extern "C" __global__ void paint() { surf2Dwrite(tex2D(image, 0.5f, 0.5f).x, canvas, 0, 0); }
extern "C" __global__ void trace(float *out) { *out = FETCH(rays, FETCH(indices, 0)).x; }
