// cudaLaunchKernelEx checks its arguments against the kernel's.
// RUN: %check-migration | not grep warning:

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void run(float *data, const cudaLaunchConfig_t &config) {
  cudaBindTexture(0, table, data);
  cudaLaunchKernelEx(&config, copy, data);
}
