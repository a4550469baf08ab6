// The macro that declares the reference is empty in one branch.
// RUN: %check-migration

#ifdef PLAIN_LOADS
#define DECLARE(name)
#define FETCH(name, data, i) data[i]
#define ATTACH(name, data)
#else
#define DECLARE(name) texture<float, 1> name;
#define FETCH(name, data, i) tex1Dfetch(name, i)
#define ATTACH(name, data) cudaBindTexture(0, name, data, 16)
#endif
DECLARE(ramp)
__global__ void pick(const float* in, float* out) { *out = FETCH(ramp, in, 2); }
void run(float* values, float* in, float* out) {
  ATTACH(ramp, in);
  pick<<<1, 1>>>(in, out);
}
