__global__ void copy(float *out);
#define COPY(out) copy<<<1, 32>>>(out)
