typedef unsigned short Pixel;
extern __global__ void search(Pixel *result, const int column, cudaTextureObject_t frame);
cudaTextureObject_t search_frame();

void again() { search<<<1, 1>>>(0, 2, search_frame()); }
