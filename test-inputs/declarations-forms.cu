// Typedefs, several declarators, constructor arguments and storage classes.
// RUN: %check-migration | not grep warning:

typedef texture<float, 1> Line;
using Plane = texture<float, 2>;

Line first, second;
Plane smooth(true, cudaFilterModeLinear, cudaAddressModeWrap);
static struct texture<int> tagged;
::texture<int> qualified;
texture<int,
        1,
        cudaReadModeElementType> wrapped;

__global__ void sum(float *out) {
  *out = tex1Dfetch(second, 0) + tex2D(smooth, 0, 0) + tex1Dfetch(tagged, 0);
}

void run(float *data, cudaArray *array) {
  cudaBindTexture(0, second, data);
  cudaBindTexture(0, tagged, data);
  cudaBindTextureToArray(smooth, array);
  sum<<<1, 1>>>(data);
}
