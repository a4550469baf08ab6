extern texture<float> table;
__device__ float lookUp(int i);
