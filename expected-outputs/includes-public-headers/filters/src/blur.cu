#include <filters/bind.h>

static tex2obj::Texture<float> weights;

void load(float *data) { attach(weights, data); }
