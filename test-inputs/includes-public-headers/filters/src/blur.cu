#include <filters/bind.h>

texture<float> weights;

void load(float *data) { attach(weights, data); }
