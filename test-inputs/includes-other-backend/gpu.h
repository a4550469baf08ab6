#pragma once
#include <cuda_runtime.h>
namespace gpu {
#define BUFFER_ALLOWED
#include "buffer.h"
#undef BUFFER_ALLOWED
}
