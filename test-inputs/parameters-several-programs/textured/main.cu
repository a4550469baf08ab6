__global__ void copy(float *out);

int main() { copy<<<1, 1>>>(0); }
