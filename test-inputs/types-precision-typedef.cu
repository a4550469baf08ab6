// The texture's type is a typedef that varies with precision.
// RUN: %check-migration --also-flags -DSINGLE | not grep warning:

#ifdef SINGLE
typedef texture<float> ScalarTexture;
__device__ float widen(float value) { return value; }
#else
typedef texture<int2> ScalarTexture;
__device__ double widen(int2 value) { return __hiloint2double(value.y, value.x); }
#endif

ScalarTexture masses;

__global__ void weigh(double *out) { *out = widen(tex1Dfetch(masses, 0)); }

void run(double *data) {
  cudaBindTexture(0, masses, data, 64);
  weigh<<<1, 1>>>(data);
}
