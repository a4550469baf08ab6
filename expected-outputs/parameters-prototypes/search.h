__global__ void search(unsigned short *, int, cudaTextureObject_t);
cudaTextureObject_t search_frame();
