texture<float> table;

template <class T> __global__ void copy(T *out) { *out = tex1Dfetch(table, 0); }
template __global__ void copy(float *);

void load(float *data) { cudaBindTexture(0, table, data); }
