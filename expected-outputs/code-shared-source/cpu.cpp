#define ANYWHERE inline
#define WEIGHT(i) 1.0f
#include "blend.h"
