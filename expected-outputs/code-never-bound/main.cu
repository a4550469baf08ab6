#include "tex2obj.h"
static tex2obj::Texture<float> matrix;

__global__ void multiply(float *out, cudaTextureObject_t matrix);
cudaTextureObject_t kernel_matrix();

int main() {
  matrix.bind(0, (float *)0);
  multiply<<<1, 1>>>(0, kernel_matrix());
}
