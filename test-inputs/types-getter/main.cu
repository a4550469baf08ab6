#include "search.h"

int main() {
  frameTexture().normalized = false;
  cudaBindTextureToArray(frameTexture(), (cudaArray *)0);
  search(0);
}
