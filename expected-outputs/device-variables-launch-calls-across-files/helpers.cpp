#include <math.h>

int attach(float *data);

int blocksFor(int count) { return (int)ceil(count / 32.0); }
int prepare(float *data) { return data ? attach(data) : 0; }
