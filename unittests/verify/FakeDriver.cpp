// A libcuda.so.1 with one nameless GPU, on which every call succeeds and does
// nothing. It takes the lit tests past the runner's look for a GPU.
#include "tool/verify/common/Driver.h"

#define DEFINE_EXPANDED(Name)                                                  \
  int fake##Name() asm(#Name);                                                 \
  int fake##Name() { return 0; }
#define DEFINE(Name) DEFINE_EXPANDED(Name)

// NOLINTNEXTLINE(readability-identifier-naming)
TEX2OBJ_DRIVER_FUNCTIONS(DEFINE)
