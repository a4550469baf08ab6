__global__ void copy(float *out, cudaTextureObject_t table);
cudaTextureObject_t kernel_table();

int main() { copy<<<1, 1>>>(0, kernel_table()); }
