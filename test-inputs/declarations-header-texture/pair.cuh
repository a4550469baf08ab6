#ifndef PAIR_CUH
#define PAIR_CUH

texture<float> charges;

template <int Power> __global__ void pair(float *out) {
  *out = Power * tex1Dfetch(charges, 0);
}

template <int Power> void compute(float *data) {
  cudaBindTexture(0, charges, data);
  pair<Power><<<1, 1>>>(data);
}

#endif
