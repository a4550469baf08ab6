// Sampler fields that are set after the bind still count at the launch.
// RUN: %check-migration | not grep warning:

texture<float, 1> curve;

__global__ void sample(float *out) { *out = tex1D(curve, 0.3f); }

void run(cudaArray *array, float *out) {
  cudaBindTextureToArray(curve, array);
  curve.normalized = true;
  sample<<<1, 1>>>(out);
  if (curve.filterMode == cudaFilterModePoint)
    curve.filterMode = cudaFilterModeLinear;
  sample<<<1, 1>>>(out);
}
