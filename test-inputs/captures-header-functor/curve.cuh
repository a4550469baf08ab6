texture<float> curve;

struct Apply {
  __device__ float operator()(int i) const { return tex1Dfetch(curve, i); }
};
