texture<float> matrix;

__global__ void multiply(float *out) { *out = tex1Dfetch(matrix, 0); }
