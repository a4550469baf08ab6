texture<uchar4, 2, cudaReadModeNormalizedFloat> image;
texture<float> unused;
surface<void, 2> canvas;
__device__ float *pointer;

extern "C" __global__ void fetch(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2D(image, i, 0).x;
}
