// A lambda has no parameter list.
// RUN: %check-migration

texture<float, 1> ramp;
__global__ void pick(float* out) {
  auto first = [] { return tex1Dfetch(ramp, 0); };
  auto last = [out] { out[1] = tex1Dfetch(ramp, 3); };
  out[0] = first();
  last();
}
void run(float* values, float* in, float* out) {
  cudaBindTexture(0, ramp, in, 16);
  pick<<<1, 1>>>(out);
}
