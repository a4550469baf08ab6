// Template kernels, with deduced and written arguments, launched from a template.
// RUN: %check-migration | not grep warning:

texture<float4> positions;

template <class T, bool UseTexture> __global__ void force(T *out, const T *in) {
  *out = UseTexture ? tex1Dfetch(positions, 0).x : *in;
}

template <class T> __global__ void mass(T *out) { *out = tex1Dfetch(positions, 0).w; }

template <class T> void step(T *data) {
  force<T, true><<<1, 1>>>(data, data);
  force<T, false><<<1, 1>>>(data, data);
  mass<<<1, 1>>>(data);
}

void run(float *data) {
  cudaBindTexture(0, positions, data);
  step(data);
}
