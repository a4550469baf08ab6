// A checking macro pastes `cuda` before each call. Its frees cannot be rewritten,
// so the array's object is not kept.
// RUN: %check-migration --fix-removed-apis

#define cuda(call) do { if (cuda##call != cudaSuccess) return false; } while (0)

texture<float, 2> image;
texture<int> table;

__global__ void copy(float *out) { *out = tex2D(image, 0, 0) + tex1Dfetch(table, 0); }

bool run(float *out, int *numbers) {
  cudaArray *pixels;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cuda(MallocArray(&pixels, &format, 4, 4));
  cuda(BindTextureToArray(image, pixels));
  cuda(BindTexture(NULL, table, numbers, 16));
  copy<<<1, 1>>>(out);
  cuda(ThreadSynchronize());
  cuda(UnbindTexture(table));
  cuda(FreeArray(pixels));
  return true;
}

int main() { return run(0, 0); }
