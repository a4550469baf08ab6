// Textures are named through using-declarations and directives.
// RUN: %check-migration | not grep warning:

namespace stage {
texture<float> source, weights;
}

__global__ void declared(float *out) {
  using stage::source;
  *out = tex1Dfetch(source, 0);
}

__global__ void directed(float *out) {
  using namespace stage;
  *out = tex1Dfetch(weights, 0);
}

void run(float *data) {
  using stage::source;
  cudaBindTexture(0, source, data);
  cudaBindTexture(0, stage::weights, data);
  declared<<<1, 1>>>(data);
  directed<<<1, 1>>>(data);
}
