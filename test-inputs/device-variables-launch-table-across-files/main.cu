#include "kernels.h"

int main(int count, char **) {
  void (*const kernels[])(float *) = {copy, clear};
  kernels[count > 1]<<<1, 1>>>(0);
}
