// A second unit, in C, that launches and does not bind.
#include "tex2obj_driver.h"

CUresult launch(CUfunction kernel);
CUresult launch(CUfunction kernel) {
  return tex2objLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
}
