template <class T> __global__ void copy(T *out);

int main() { copy<float><<<1, 1>>>(0); }
