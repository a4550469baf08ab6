// One texture is never named again, and one is bound but never read.
// RUN: %check-migration | not grep warning:

texture<float, 2> forgotten;
static texture<int> unread;

__global__ void clear(int *out) { *out = 0; }

void run(int *data) {
  cudaBindTexture(0, unread, data);
  clear<<<1, 1>>>(data);
}
