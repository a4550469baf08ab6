// A device function deduces its texel type through an alias template.
// RUN: %check-migration

template <class T> using Line = texture<T, 1, cudaReadModeElementType>;
Line<float> ramp;
template <class T> __device__ T twice(Line<T> source, int i) { return 2 * tex1Dfetch(source, i); }
__global__ void pick(float* out) { *out = twice(ramp, 2); }
void run(float* values, float* in, float* out) {
  cudaBindTexture(0, ramp, in, 16);
  pick<<<1, 1>>>(out);
}
