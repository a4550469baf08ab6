// Launch macros serve kernels that read different textures, or none.
// RUN: %check-migration | not grep warning:

texture<float> table;

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)
#define LAUNCH_WITH(kernel, arguments) kernel<<<1, 1>>> arguments
#define CONFIGURE(threads) <<<1, threads>>>
#define TIMED(statement) do { statement; } while (0)

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }
__global__ void clear(float *out) { *out = 0; }

void run(float *data) {
  cudaBindTexture(0, table, data);
  LAUNCH(copy, data);
  LAUNCH(clear, data);
  LAUNCH_WITH(copy, (data));
  LAUNCH_WITH(clear, (data));
  copy CONFIGURE(32)(data);
  TIMED((copy<<<1, 1>>>(data)));
}
