// Constructors fetch, and are called with and without brackets.
// RUN: %check-migration | not grep warning:

texture<float> table;

struct Cell {
  __device__ Cell() : value(tex1Dfetch(table, 0)) {}
  __device__ explicit Cell(int i) : value(tex1Dfetch(table, i)) {}
  float value;
};

struct Pair {
  __device__ Pair(int i) : first(i), second() {}
  Cell first, second;
};

__global__ void sum(float *out) {
  Cell origin;
  Cell braced{1};
  *out = origin.value + braced.value + Cell(2).value + Pair(3).second.value;
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  sum<<<1, 1>>>(data);
}
