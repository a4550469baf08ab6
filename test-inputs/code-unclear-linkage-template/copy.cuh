texture<float> table;

template <class T> __global__ void copy(T *out) { *out = tex1Dfetch(table, 0); }
