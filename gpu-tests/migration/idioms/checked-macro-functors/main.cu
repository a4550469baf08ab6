// Token-pasted families of textures, functors and dispatchers, picked by type
// and nested in a border adaptor, beside a functor that reads plain memory.
#include "expect.h"

template <class Source> struct Mirrored {
  __host__ __device__ explicit Mirrored(const Source &source)
      : source(source) {}
  __device__ float operator()(int i) const { return source(N - 1 - i); }
  Source source;
};

template <class T> struct Memory {
  const T *data;
  __device__ float operator()(int i) const { return data[i]; }
};

template <class Source> __global__ void copy(Source source, float *out) {
  out[threadIdx.x] = source(threadIdx.x);
}

template <class T> struct Dispatcher {
  static void call(const T *data, float *out) {
    Memory<T> memory = {data};
    copy<<<1, N>>>(Mirrored<Memory<T>>(memory), out);
  }
};

#define IMPLEMENT_READER(type)                                                 \
  texture<type, 1> tex_##type(0, cudaFilterModePoint, cudaAddressModeClamp);   \
  struct tex_##type##_reader {                                                 \
    __device__ type operator()(int i) const {                                  \
      return tex1Dfetch(tex_##type, i);                                        \
    }                                                                          \
  };                                                                           \
  template <> struct Dispatcher<type> {                                        \
    static void call(const type *data, float *out) {                           \
      CHECK(cudaBindTexture(0, tex_##type, data, N * sizeof(type)));           \
      tex_##type##_reader reader;                                              \
      Mirrored<tex_##type##_reader> mirrored(reader);                          \
      copy<<<1, N>>>(mirrored, out);                                           \
      CHECK(cudaUnbindTexture(tex_##type));                                    \
    }                                                                          \
  };

IMPLEMENT_READER(float)
IMPLEMENT_READER(int)
IMPLEMENT_READER(short)

#define CHANNELS(X) X(red, 100) X(green, 200)
#define DECLARE(name, first) texture<float> name##Tex;
#define BIND(name, first) CHECK(cudaBindTexture(0, name##Tex, ramp(first)));
#define ADD(name, first) +tex1Dfetch(name##Tex, threadIdx.x)

CHANNELS(DECLARE)

__global__ void sumChannels(float *out) { out[threadIdx.x] = 0 CHANNELS(ADD); }

int main() {
  float *out = ramp(0);
  Dispatcher<float>::call(ramp<float>(10), out);
  expect("float", out, 41, -1);
  Dispatcher<int>::call(ramp<int>(20), out);
  expect("int", out, 51, -1);
  Dispatcher<short>::call(ramp<short>(-50), out);
  expect("short", out, -19, -1);
  Dispatcher<double>::call(ramp<double>(30), out);
  expect("double", out, 61, -1);
  CHANNELS(BIND)
  sumChannels<<<1, N>>>(out);
  expect("channels", out, 300, 2);
}
