texture<float, 1> table;
texture<float, 2> image;

extern "C" __global__ void fetch(float *out, long long cycles) {
  for (const long long begin = clock64(); clock64() - begin < cycles;) {
  }
  out[threadIdx.x] = tex1Dfetch(table, threadIdx.x) + tex2D(image, 0, 0);
}
