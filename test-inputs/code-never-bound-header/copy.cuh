texture<float> table;

static __global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }
