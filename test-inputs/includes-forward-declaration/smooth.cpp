#include "image.h"
#include <cuda_runtime.h>

bool isSmooth(Image &image) { return image.attached->filterMode == cudaFilterModeLinear; }
