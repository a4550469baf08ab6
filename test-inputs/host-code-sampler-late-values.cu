// An array's holder is told what the writes that no bind follows can select.
// RUN: %check-migration | not grep warning:

#ifndef EDGE
#define EDGE cudaAddressModeBorder
#endif
#define SMOOTH cudaFilterModeLinear
const float bias = 0.5f;

texture<float, 2> constant;
texture<float, 2> chosen;
texture<float, 2> computed;
texture<float, 2> configured;
texture<float, 2> skipped;
texture<float, 2> launched;
texture<float, 2> initialized(1, cudaFilterModePoint);
texture<float> linear;

__global__ void sample(float *out) {
  *out = tex2D(constant, 0, 0) + tex2D(chosen, 0, 0) + tex2D(computed, 0, 0);
  *out += tex2D(configured, 0, 0) + tex2D(skipped, 0, 0) + tex2D(launched, 0, 0);
  *out += tex2D(initialized, 0, 0) + tex1Dfetch(linear, 0);
}

void draw(float *out) { sample<<<1, 1>>>(out); }

void attach(cudaArray *array, cudaArray *extra, float *out) {
  cudaBindTextureToArray(constant, array);
  cudaBindTextureToArray(chosen, array);
  cudaBindTextureToArray(computed, array);
  cudaBindTextureToArray(configured, array);
  cudaBindTextureToArray(initialized, array);
  cudaBindTexture(0, linear, out);
  skipped.normalized = true;
  if (extra)
    cudaBindTextureToArray(skipped, extra);
  launched.filterMode = cudaFilterModeLinear;
  draw(out);
  cudaBindTextureToArray(launched, array);
}

void adjust(bool wraps, int normalized) {
  constant.filterMode = SMOOTH;
  constant.mipmapLevelBias = bias;
  chosen.addressMode[1] = wraps ? cudaAddressModeWrap : cudaAddressModeMirror;
  computed.normalized = normalized;
  configured.addressMode[0] = EDGE;
  initialized.filterMode = cudaFilterModeLinear;
  linear.filterMode = cudaFilterModeLinear;
}
