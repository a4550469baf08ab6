#define ELEMENT float
#define NAME(stem) stem##Float
#include "body.inc"

#define ELEMENT int
#define NAME(stem) stem##Int
#include "body.inc"
