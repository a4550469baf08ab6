texture<float> ramp;
__global__ void pick(float* out) { *out = tex1Dfetch(ramp, 2); }
void run(float* in, float* out) { cudaBindTexture(0, ramp, in, 16); pick<<<1, 1>>>(out); }
