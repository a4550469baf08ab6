// An argument may bind through a callback, a library, or code that is not seen.
// RUN: %check-migration --expect device-variable:9 | FileCheck %s
// CHECK-NOT: by parameter
// CHECK: 9 by device-side variable
#include "tex2obj.h"
#include <algorithm>
#include <functional>

static tex2obj::Texture<float> hooked, wrapped, searched, declared, overridden, destroyed, defaulted, branch, macro;
static __device__ cudaTextureObject_t hooked_object;
static const tex2obj::Publisher hooked_publisher(hooked, hooked_object);
static __device__ cudaTextureObject_t wrapped_object;
static const tex2obj::Publisher wrapped_publisher(wrapped, wrapped_object);
static __device__ cudaTextureObject_t searched_object;
static const tex2obj::Publisher searched_publisher(searched, searched_object);
static __device__ cudaTextureObject_t declared_object;
static const tex2obj::Publisher declared_publisher(declared, declared_object);
static __device__ cudaTextureObject_t overridden_object;
static const tex2obj::Publisher overridden_publisher(overridden, overridden_object);
static __device__ cudaTextureObject_t destroyed_object;
static const tex2obj::Publisher destroyed_publisher(destroyed, destroyed_object);
static __device__ cudaTextureObject_t defaulted_object;
static const tex2obj::Publisher defaulted_publisher(defaulted, defaulted_object);
static __device__ cudaTextureObject_t branch_object;
static const tex2obj::Publisher branch_publisher(branch, branch_object);
static __device__ cudaTextureObject_t macro_object;
static const tex2obj::Publisher macro_publisher(macro, macro_object);
extern float *memory;

int attach(int) { return hooked.bind(0, memory); }
int prepare(int (*hook)(int)) { return hook(0); }
int prepareWith(const std::function<int()> &hook) { return hook(); }
int definedElsewhere();
int twice(int value = defaulted.bind(0, memory)) { return 2 * value; }
struct Stage {
  virtual int begin() { return 0; }
};
struct Scope {
  ~Scope() { destroyed.unbind(); }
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

__global__ void a(float *out, int i) { *out = tex1Dfetch<float>(hooked_object, i); }
__global__ void b(float *out, int i) { *out = tex1Dfetch<float>(wrapped_object, i); }
__global__ void c(float *out, int i) { *out = tex1Dfetch<float>(searched_object, i); }
__global__ void d(float *out, int i) { *out = tex1Dfetch<float>(declared_object, i); }
__global__ void e(float *out, int i) { *out = tex1Dfetch<float>(overridden_object, i); }
__global__ void f(float *out, int i) { *out = tex1Dfetch<float>(destroyed_object, i); }
__global__ void g(float *out, int i) { *out = tex1Dfetch<float>(defaulted_object, i); }
__global__ void h(float *out, int i) { *out = tex1Dfetch<float>(branch_object, i); }
__global__ void k(float *out, int i) { *out = tex1Dfetch<float>(macro_object, i); }

void run(float *out, float **all, Stage &stage, const std::function<int()> &hook) {
  wrapped.bind(0, memory);
  declared.bind(0, memory);
  overridden.bind(0, memory);
  destroyed.bind(0, memory);
  branch.bind(0, memory);
  macro.bind(0, memory);
  const auto binds = [](float *each) { return searched.bind(0, each) == 0; };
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
