texture<float> table;

__global__ void first(float *out) { *out = tex1Dfetch(table, 0); }
