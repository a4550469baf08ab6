// All overriders take the handle that one of them needs.
// RUN: %check-migration | not grep warning:

texture<float> table;

struct Source {
  __device__ virtual float at(int i) const = 0;
};
struct Table : Source {
  __device__ float at(int i) const override { return tex1Dfetch(table, i); }
};
struct Zero : Source {
  __device__ float at(int) const override { return 0; }
};

__global__ void copy(float *out, const Source *source) { *out = source->at(0); }

void run(float *data, const Source *source) {
  cudaBindTexture(0, table, data);
  copy<<<1, 1>>>(data, source);
}
