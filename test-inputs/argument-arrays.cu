// Visible argument arrays get the handle, in plain and cooperative launches.
// RUN: %check-migration | not grep warning:

texture<float> table;

__global__ void copy(float *out, int i) { *out = tex1Dfetch(table, i); }

cudaError_t run(float *data, int index) {
  void *arguments[] = {&data, &index};
  cudaBindTexture(0, table, data);
  cudaLaunchKernel((const void *)copy, 1, 1, arguments, 0, 0);
  return cudaLaunchCooperativeKernel((void *)copy, 1, 1, arguments);
}
