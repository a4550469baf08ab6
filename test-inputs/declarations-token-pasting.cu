// One macro declares, fetches, binds and launches a family.
// RUN: %check-migration | not grep warning:

#define IMPLEMENT(type)                                                       \
  texture<type, 1> tex_##type;                                                \
  __global__ void copy_##type(type *out) {                                    \
    *out = tex1Dfetch(tex_##type, 0);                                         \
  }                                                                           \
  void run_##type(type *data) {                                               \
    cudaBindTexture(0, tex_##type, data);                                     \
    copy_##type<<<1, 1>>>(data);                                              \
  }

IMPLEMENT(float)
IMPLEMENT(int2)
