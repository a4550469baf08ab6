// A helper template forwards its arguments to any kernel.
// RUN: %check-migration | not grep warning:

texture<float> table;

template <class Kernel, class... Arguments>
void launch(Kernel kernel, Arguments... arguments) {
  kernel<<<1, 1>>>(arguments...);
}

__global__ void copy(float *out, int i) { *out = tex1Dfetch(table, i); }
__global__ void clear(float *out) { *out = 0; }

void run(float *data) {
  cudaBindTexture(0, table, data);
  launch(copy, data, 1);
  launch(clear, data);
}
