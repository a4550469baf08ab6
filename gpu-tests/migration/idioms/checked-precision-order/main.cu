// A header's texture whose type varies with precision, an optional texture, and
// binds inside a launch's own arguments and configuration.
#include "expect.h"
#include "scalar.cuh"

void bindOther(int first);
void readOther(float *out);

texture<float> inArguments, inConfiguration;
#ifdef USE_CHARGES
ScalarTexture charges;
#endif

__global__ void shifted(float *out, int offset) {
  out[threadIdx.x] =
      tex1Dfetch(inArguments, threadIdx.x % (N - offset) + offset) +
      threadIdx.x / (N - offset) * (N - offset);
}

__global__ void configured(float *out) {
  out[threadIdx.x] = tex1Dfetch(inConfiguration, threadIdx.x);
#ifdef USE_CHARGES
  out[threadIdx.x] *= fetchScalar(charges, threadIdx.x);
#endif
}

// Binds from the second element on, which is not aligned.
static int bindTail(int first) {
  size_t offset;
  CHECK(cudaBindTexture(&offset, inArguments, ramp(first) + 1,
                        (N - 1) * sizeof(float)));
  return offset / sizeof(float);
}

static int bindAndCount(int first) {
  CHECK(cudaBindTexture(0, inConfiguration, ramp(first)));
  return N;
}

int main() {
  float *out = ramp(0);
  CHECK(cudaBindTexture(0, masses, ramp<Scalar>(10), N * sizeof(Scalar)));
  bindOther(20);
  readMasses<<<1, N>>>(out);
  expect("this file", out, 10, 1);
  readOther(out);
  expect("other file", out, 20, 1);
  for (int first = 30; first <= 40; first += 10) {
    shifted<<<1, N>>>(out, bindTail(first));
    expect("bind in arguments", out, first + 1, 1);
    configured<<<1, bindAndCount(-first)>>>(out);
    expect("bind in configuration", out, -first, 1);
  }
}
