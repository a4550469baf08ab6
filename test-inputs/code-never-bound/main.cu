texture<float> matrix;

__global__ void multiply(float *out);

int main() {
  cudaBindTexture(0, matrix, (float *)0);
  multiply<<<1, 1>>>(0);
}
