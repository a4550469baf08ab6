template <class T> __global__ void copy(T *out, cudaTextureObject_t table);
cudaTextureObject_t kernel_table();

int main() { copy<float><<<1, 1>>>(0, kernel_table()); }
