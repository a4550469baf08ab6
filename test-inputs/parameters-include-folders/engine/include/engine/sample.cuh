texture<float> image;

__device__ float sample(int i) { return tex1Dfetch(image, i); }
