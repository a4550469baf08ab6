texture<float, 2> image;

__global__ void blur(float *out) { *out = tex2D(image, 0, 0); }
