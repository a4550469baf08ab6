// The kernels of one table take the same handles, and so does its type.
// RUN: %check-migration | not grep warning:

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }
__global__ void clear(float *out) { *out = 0; }

typedef void (*Kernel)(float *);
static const Kernel kernels[] = {copy, &clear};

void run(float *data, int which) {
  cudaBindTexture(0, table, data);
  kernels[which]<<<1, 1>>>(data);
}
