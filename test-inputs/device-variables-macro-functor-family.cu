// A macro defines a texture and its reader for each type, for one generic kernel.
// RUN: %check-migration --expect device-variable | not grep warning:

template <class Reader> __global__ void copy(float *out, Reader reader) {
  *out = reader(0);
}

#define IMPLEMENT(type)                                                        \
  texture<type> tex_##type;                                                    \
  struct type##_reader {                                                       \
    __device__ type operator()(int i) { return tex1Dfetch(tex_##type, i); }    \
  };                                                                           \
  void run(type *data, float *out) {                                           \
    cudaBindTexture(0, tex_##type, data);                                      \
    copy<<<1, 1>>>(out, type##_reader());                                      \
  }

IMPLEMENT(float)
IMPLEMENT(int)
