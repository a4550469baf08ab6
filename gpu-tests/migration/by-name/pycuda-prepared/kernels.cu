texture<float, 2, cudaReadModeElementType> image;

extern "C" __global__ void row(float *out, long long cycles) {
  for (const long long begin = clock64(); clock64() - begin < cycles;) {
  }
  out[threadIdx.x] = tex2D(image, threadIdx.x, 1);
}
