// Traits pick the texture by type.
// RUN: %check-migration | not grep warning:

texture<float, 2> gray;
texture<uchar4, 2, cudaReadModeNormalizedFloat> color;

template <int Channels> struct Image;
template <> struct Image<1> {
  static __device__ float read(float x) { return tex2D(gray, x, 0); }
  static void bind(cudaArray *array) { cudaBindTextureToArray(gray, array); }
};
template <> struct Image<4> {
  static __device__ float read(float x) { return tex2D(color, x, 0).y; }
  static void bind(cudaArray *array) { cudaBindTextureToArray(color, array); }
};

template <int Channels> __global__ void track(float *out) {
  *out = Image<Channels>::read(0.5f);
}

template <int Channels> void run(cudaArray *array, float *out) {
  Image<Channels>::bind(array);
  track<Channels><<<1, 1>>>(out);
}
template void run<1>(cudaArray *, float *);
template void run<4>(cudaArray *, float *);
