#pragma once
namespace plain {
#define BUFFER_ALLOWED
#define PLAIN_BACKEND
#include "buffer.h"
#undef PLAIN_BACKEND
#undef BUFFER_ALLOWED
}
