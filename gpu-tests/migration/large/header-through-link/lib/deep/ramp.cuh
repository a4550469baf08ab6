texture<float, 1> ramp;
__global__ void pick(float* out) { *out = tex1Dfetch(ramp, 2); }
