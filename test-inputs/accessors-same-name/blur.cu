texture<float> mask;

__global__ void blur(float *out) { *out = tex1Dfetch(mask, 0); }

void bindBlur(float *data) { cudaBindTexture(0, mask, data); }
