// Fetches in a macro's body and in its arguments.
// RUN: %check-migration | not grep warning:

texture<float, 2> image;
texture<int, 2> labels;

#define PIXEL(x) tex2D(image, x, 0)
#define AT(from, x) tex2D(from, x, 0)
#define TWICE(value) ((value) + (value))
#define LABELS labels

__global__ void sum(float *out) {
  *out = PIXEL(0) + PIXEL(1) + TWICE(tex2D(image, 2, 0));
  *out += AT(image, 3) + AT(LABELS, 4);
}

void run(cudaArray **arrays, float *out) {
  cudaBindTextureToArray(image, arrays[0]);
  cudaBindTextureToArray(LABELS, arrays[1]);
  sum<<<1, 1>>>(out);
}
