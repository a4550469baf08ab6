__global__ void copy(float *out);
__global__ void clear(float *out);
