struct cudaArray;
void release(cudaArray *pixels);
