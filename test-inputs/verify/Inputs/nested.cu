texture<float, 1> table;

__global__ void child(float *out) { *out = tex1Dfetch(table, 0); }

extern "C" __global__ void parent(float *out) { child<<<1, 1>>>(out); }
