#include "scale.cuh"

void run(double *out, float *data) { launchScale(out, data); }
