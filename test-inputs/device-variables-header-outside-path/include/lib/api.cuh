#define GRID(blocks, threads) <<<blocks, threads>>>

__global__ void scale(float *out);
