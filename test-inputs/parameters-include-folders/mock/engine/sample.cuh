__device__ float sample(int i) { return i; }
