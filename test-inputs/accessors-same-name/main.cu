texture<int> mask;

__global__ void blur(float *out);
__global__ void count(int *out) { *out = tex1Dfetch(mask, 0); }

int main() {
  cudaBindTexture(0, mask, (int *)0);
  count<<<1, 1>>>(0);
  blur<<<1, 1>>>(0);
}
