texture<float> table;

extern "C" __global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }
