texture<float> samples;

__global__ void first(float *out) { *out = tex1Dfetch(samples, 0); }

extern "C" void work() { first<<<1, 1>>>(nullptr); }
