// Other flags pick other overloads, so overloads take the same handles.
// RUN: %check-migration --also-flags -DSINGLE --also-flags -DVOLUME | not grep -E 'warning:|note:'

#ifdef SINGLE
typedef float real;
#else
typedef double real;
#endif

texture<float> floats;
texture<int2> doubles;

__device__ float load(const float *, int i) { return tex1Dfetch(floats, i); }
__device__ double load(const double *, int i) { return tex1Dfetch(doubles, i).x; }

__global__ void twice(real *data) { *data = 2 * load(data, 0); }
template <class T> __global__ void thrice(T *data) { *data = 3 * load(data, 0); }

__global__ void first(float *out) { *out = tex1Dfetch(floats, 0); }
__global__ void first(double *out) { *out = tex1Dfetch(doubles, 0).x; }

template <class T> __global__ void bySize(T *out) {
  if constexpr (sizeof(T) == 4)
    *out = load((float *)0, 0);
  else
    *out = load((double *)0, 0);
}

#ifdef VOLUME
#define CENTRE 1, 1, 1
#else
#define CENTRE 1, 1
#endif
texture<float, 2> plane;
texture<float, 3> volume;
__device__ float sample(float x, float y) { return tex2D(plane, x, y); }
__device__ float sample(float x, float y, float z) { return tex3D(volume, x, y, z); }
__global__ void centre(real *out) { *out = sample(CENTRE); }

void run(real *data, cudaArray *array) {
  cudaBindTexture(0, floats, data);
  cudaBindTexture(0, doubles, data);
  cudaBindTextureToArray(plane, array);
  cudaBindTextureToArray(volume, array);
  twice<<<1, 1>>>(data);
  thrice<<<1, 1>>>(data);
  first<<<1, 1>>>(data);
  bySize<<<1, 1>>>(data);
  centre<<<1, 1>>>(data);
  void (*chosen)(real *) = first;
  chosen<<<1, 1>>>(data);
}
