// An argument may bind through a callback, a library, or code that is not seen.
// RUN: %check-migration --expect device-variable:9 | FileCheck %s
// CHECK-NOT: by parameter
// CHECK: 9 by device-side variable
#include <algorithm>
#include <functional>

texture<float> hooked, wrapped, searched, declared, overridden, destroyed, defaulted, branch, macro;
extern float *memory;

int attach(int) { return cudaBindTexture(0, hooked, memory); }
int prepare(int (*hook)(int)) { return hook(0); }
int prepareWith(const std::function<int()> &hook) { return hook(); }
int definedElsewhere();
int twice(int value = cudaBindTexture(0, defaulted, memory)) { return 2 * value; }
struct Stage {
  virtual int begin() { return 0; }
};
struct Scope {
  ~Scope() { cudaUnbindTexture(destroyed); }
};
int scoped() {
  Scope scope;
  return 0;
}
int maybeAttach() {
#ifdef REATTACH
  attach(0);
#endif
  return 0;
}
#ifdef LAZY
#define OFFSET attach(0)
#else
#define OFFSET 0
#endif

__global__ void a(float *out, int i) { *out = tex1Dfetch(hooked, i); }
__global__ void b(float *out, int i) { *out = tex1Dfetch(wrapped, i); }
__global__ void c(float *out, int i) { *out = tex1Dfetch(searched, i); }
__global__ void d(float *out, int i) { *out = tex1Dfetch(declared, i); }
__global__ void e(float *out, int i) { *out = tex1Dfetch(overridden, i); }
__global__ void f(float *out, int i) { *out = tex1Dfetch(destroyed, i); }
__global__ void g(float *out, int i) { *out = tex1Dfetch(defaulted, i); }
__global__ void h(float *out, int i) { *out = tex1Dfetch(branch, i); }
__global__ void k(float *out, int i) { *out = tex1Dfetch(macro, i); }

void run(float *out, float **all, Stage &stage, const std::function<int()> &hook) {
  cudaBindTexture(0, wrapped, memory);
  cudaBindTexture(0, declared, memory);
  cudaBindTexture(0, overridden, memory);
  cudaBindTexture(0, destroyed, memory);
  cudaBindTexture(0, branch, memory);
  cudaBindTexture(0, macro, memory);
  const auto binds = [](float *each) { return cudaBindTexture(0, searched, each) == 0; };
  a<<<1, 1>>>(out, prepare(attach));
  b<<<1, 1>>>(out, prepareWith(hook));
  c<<<1, 1>>>(out, std::count_if(all, all + 2, binds));
  d<<<1, 1>>>(out, definedElsewhere());
  e<<<1, 1>>>(out, stage.begin());
  f<<<1, 1>>>(out, scoped());
  g<<<1, 1>>>(out, twice());
  h<<<1, 1>>>(out, maybeAttach());
  k<<<1, 1>>>(out, OFFSET);
}
