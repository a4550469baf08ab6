texture<float, 2, cudaReadModeElementType> image;

#ifndef SCALE
#define SCALE 1
#endif

extern "C" __global__ void sweep(float *out) {
  const int i = threadIdx.x;
  out[i] = SCALE * tex2D(image, i * 0.5f, 0.5f);
}
