#include <release.h>

texture<float> samples;

void finish() { release(&samples); }
