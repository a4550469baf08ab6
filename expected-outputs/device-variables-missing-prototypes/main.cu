#include "kernels.h"

int main() {
  weigh<<<1, 1>>>(0);
}
