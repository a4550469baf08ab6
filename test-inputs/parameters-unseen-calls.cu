// A call that was not migrated must not compile, although its last argument
// could land on the handle's parameter.
// RUN: %check-migration | not grep -E 'warning:|note:'
// RUN: cd %t.migration/in-place/project && cp parameters-unseen-calls.cu later.cu
// RUN: echo 'void later(float *p) { scale<<<1, 1>>>(p, 5); sum<<<1, 1>>>(p, 5); fill<<<1, 1>>>(p, 5); }' >> later.cu
// RUN: not %nvcc -c later.cu 2>&1 | grep '3 errors detected'

texture<float> factors;
texture<float> terms;
texture<float> fillers;

__global__ void scale(float *out, int factor = 1) { *out = factor * tex1Dfetch(factors, 0); }

template <class... Terms> __global__ void sum(float *out, Terms...) { *out = tex1Dfetch(terms, 0); }

__global__ void fill(float *out) { *out = tex1Dfetch(fillers, 0); }
__global__ void fill(float *out, int at) { *out = tex1Dfetch(fillers, at); }

void run(float *data) {
  cudaBindTexture(0, factors, data);
  cudaBindTexture(0, terms, data);
  cudaBindTexture(0, fillers, data);
  scale<<<1, 1>>>(data);
  sum<<<1, 1>>>(data, 1, 2);
  fill<<<1, 1>>>(data);
  fill<<<1, 1>>>(data, 1);
}
