texture<float, 2> image;

extern "C" __global__ void rotate(float *out) { *out = tex2D(image, 0, 0); }
