// Host helpers take references by pointer, by reference and as a template type.
// RUN: %check-migration | not grep warning:

texture<float> even, odd;

template <class T, int Dim, cudaTextureReadMode Mode>
void attach(texture<T, Dim, Mode> &reference, const T *data) {
  reference.normalized = false;
  cudaBindTexture(0, reference, data);
}

template <class Any> void detach(Any &reference) { cudaUnbindTexture(reference); }

void release(const textureReference *reference) { cudaUnbindTexture(reference); }

__global__ void sum(float *out) { *out = tex1Dfetch(even, 0) + tex1Dfetch(odd, 0); }

void run(float *data, bool flip) {
  textureReference *both[] = {&even, &odd};
  attach(even, data);
  cudaBindTexture(0, flip ? even : odd, data);
  sum<<<1, 1>>>(data);
  detach(even);
  release(both[1]);
  cudaUnbindTexture(*both);
}
