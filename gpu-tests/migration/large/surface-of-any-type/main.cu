// Surfaces hold halves and structs of 1, 2, 4, 8 and 16 bytes.
#include <cstdio>
#include <cuda_fp16.h>
struct Flag { char on; };
struct Pair { short low, high; };
struct Point { float x, y; };
struct Wide { double first, second; };
surface<void, 2> sheet;
template <class T> __device__ T through(T value, int row) {
  surf2Dwrite(value, sheet, 0, row);
  __threadfence();
  T back;
  surf2Dread(&back, sheet, 0, row);
  return back;
}
__global__ void store(float* out) {
  out[0] = through(Flag{3}, 0).on + __half2float(through(__float2half(0.5f), 1));
  out[1] = through(Pair{4, 5}, 2).high + __high2float(through(__floats2half2_rn(1, 0.25f), 3));
  out[2] = through(Point{6, 7}, 4).y;
  surf2Dwrite(Wide{8, 9}, sheet, 0, 5);
}
__global__ void load(float* out) { out[3] = surf2Dread<Wide>(sheet, 0, 5).second; }
int main() {
  float values[4] = {1, 2, 3, 4}, *in, *out;
  cudaMalloc(&in, 16);
  cudaMemcpy(in, values, 16, cudaMemcpyHostToDevice);
  cudaMallocManaged(&out, 16);
  cudaMemset(out, 0, 16);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int4>();
  cudaArray* array;
  cudaMallocArray(&array, &format, 4, 8, cudaArraySurfaceLoadStore);
  cudaBindSurfaceToArray(sheet, array);
  store<<<1, 1>>>(out);
  load<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);
}
