typedef unsigned short Pixel;
extern __global__ void search(Pixel *result, const int column);

void again() { search<<<1, 1>>>(0, 2); }
