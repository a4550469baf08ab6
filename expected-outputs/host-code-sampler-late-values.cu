// An array's holder is told what the writes that no bind follows can select.
// RUN: %check-migration | not grep warning:

#include "tex2obj.h"
#ifndef EDGE
#define EDGE cudaAddressModeBorder
#endif
#define SMOOTH cudaFilterModeLinear
const float bias = 0.5f;

static tex2obj::Texture<float, 2> constant(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear},
   {tex2obj::Late::mipmapLevelBias, 0.5f}});
static tex2obj::Texture<float, 2> chosen(
  {{tex2obj::Late::addressMode1, cudaAddressModeMirror},
   {tex2obj::Late::addressMode1, cudaAddressModeWrap}});
static tex2obj::Texture<float, 2> computed(
  {{tex2obj::Late::normalized, 0},
   {tex2obj::Late::normalized, 1}});
static tex2obj::Texture<float, 2> configured(
  {{tex2obj::Late::addressMode0, cudaAddressModeBorder},
   {tex2obj::Late::addressMode0, cudaAddressModeClamp},
   {tex2obj::Late::addressMode0, cudaAddressModeMirror},
   {tex2obj::Late::addressMode0, cudaAddressModeWrap}});
static tex2obj::Texture<float, 2> skipped(
  {{tex2obj::Late::normalized, 1}});
static tex2obj::Texture<float, 2> launched(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}});
static tex2obj::Texture<float, 2> initialized(
  {{tex2obj::Late::filterMode, cudaFilterModeLinear}}, 1, cudaFilterModePoint);
static tex2obj::Texture<float> linear;

__global__ void sample(float *out, cudaTextureObject_t constant, cudaTextureObject_t chosen,
                       cudaTextureObject_t computed, cudaTextureObject_t configured,
                       cudaTextureObject_t skipped, cudaTextureObject_t launched,
                       cudaTextureObject_t initialized, cudaTextureObject_t linear) {
  *out = tex2D<float>(constant, 0, 0) + tex2D<float>(chosen, 0, 0) + tex2D<float>(computed, 0, 0);
  *out += tex2D<float>(configured, 0, 0) + tex2D<float>(skipped, 0, 0) + tex2D<float>(launched, 0, 0);
  *out += tex2D<float>(initialized, 0, 0) + tex1Dfetch<float>(linear, 0);
}

void draw(float *out) { sample<<<1, 1>>>(out, constant.object(), chosen.object(), computed.object(), configured.object(), skipped.object(), launched.object(), initialized.object(), linear.object()); }

void attach(cudaArray *array, cudaArray *extra, float *out) {
  constant.bind(array);
  chosen.bind(array);
  computed.bind(array);
  configured.bind(array);
  initialized.bind(array);
  linear.bind(0, out);
  skipped.normalized = true;
  if (extra)
    skipped.bind(extra);
  launched.filterMode = cudaFilterModeLinear;
  draw(out);
  launched.bind(array);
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
