#define ENTRY __kernel
#define DEVICE_MEMORY __global
#define CACHED(cache, pointer) pointer[0]
#define RAMP(i) (i)
#include "force.inc"
#include "ramp.inc"
