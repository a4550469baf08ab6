#include <release.h>

static tex2obj::Texture<float> samples;

void finish() { release(&samples); }
