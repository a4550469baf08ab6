#include "unittests/runtime/OtherLibrary.h"
#include "tool/runtime/tex2obj.h"

cudaError_t freeInOtherLibrary(cudaArray_t Array) {
  return tex2obj::freeArray(Array);
}
