// A table of device functions is called through a pointer.
// RUN: %check-migration | not grep warning:

texture<float> table;

typedef float (*Filter)(int);

__device__ float sharp(int i) { return tex1Dfetch(table, i); }
__device__ float flat(int) { return 0; }
__device__ Filter filters[] = {sharp, flat};

__global__ void filter(float *out, int which) { *out = filters[which](0); }

void run(float *data) {
  cudaBindTexture(0, table, data);
  filter<<<1, 1>>>(data, 0);
}
