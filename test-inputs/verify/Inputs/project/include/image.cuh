texture<float, 1> image;

__global__ void resample(float *out) { *out = tex1Dfetch(image, 0); }
