#define DECLARE(name) texture<float, 2> name##Image;

DECLARE(left)
DECLARE(right)
texture<float, 2> common;
texture<float, 2> handed;

__global__ void sample(float *out) {
  *out = tex2D(leftImage, 0, 0) + tex2D(rightImage, 0, 0) + tex2D(common, 0, 0);
  *out += tex2D(handed, 0, 0);
}

void mirror(textureReference &reference);
void attach(const textureReference *reference, cudaArray *array);

void run(cudaArray *array, float *out) {
  cudaBindTextureToArray(leftImage, array);
  cudaBindTextureToArray(rightImage, array);
  cudaBindTextureToArray(common, array);
  attach(&handed, array);
  leftImage.normalized = 1;
  rightImage.filterMode = cudaFilterModeLinear;
  mirror(handed);
  sample<<<1, 1>>>(out);
}
