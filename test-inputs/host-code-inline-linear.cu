// Linear and pitched memory get plain CUDA calls, and no header.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h

#define CHECK(call) if ((call) != cudaSuccess) return 1

texture<float> table;
texture<uchar4, 2, cudaReadModeNormalizedFloat> image;

__global__ void sum(float *out) { *out = tex1Dfetch(table, 0) + tex2D(image, 0, 0).x; }

int main() {
  float *data;
  CHECK(cudaMalloc(&data, 4096));
  CHECK(cudaBindTexture(0, table, data, 4096));
  image.filterMode = cudaFilterModeLinear;
  CHECK(cudaBindTexture2D(0, image, data, 4, 4, 512));
  sum<<<1, 1>>>(data);
  CHECK(cudaUnbindTexture(table));
  cudaUnbindTexture(image);
}
