// An #if chooses the kernel or the lambda, and the text after it serves both.
// RUN: %check-migration --expect device-variable --also-flags -DPLAIN | FileCheck %s
// CHECK-NOT: {{warning|note}}:
// CHECK: note: 'curve' goes by a device-side variable: an #if chooses the lambda that is called here
// CHECK-NOT: {{warning|note}}:

texture<float> table;
texture<float> curve;

__global__ void fetch(float *out) { *out = tex1Dfetch(table, 0); }
__global__ void load(float *out) { *out = out[1]; }
__global__ void fetchAt(float *out, int i) { *out = tex1Dfetch(table, i); }
__global__ void loadAt(float *out, int i) { *out = out[i]; }

__global__ void shape(double *out) {
#ifdef PLAIN
  auto at = [](int i) { return i; };
#else
  auto at = [](int i) { return tex1Dfetch(curve, i); };
#endif
  *out = at(0);
}

void run(float *data) {
  cudaBindTexture(0, table, data);
  cudaBindTexture(0, curve, data);
#ifdef PLAIN
  auto kernel = load;
#else
  auto kernel = fetch;
#endif
  kernel<<<1, 1>>>(data);
#ifdef PLAIN
  loadAt
#else
  fetchAt
#endif
      <<<1, 1>>>(data, 1);
  shape<<<1, 1>>>(0);
}
