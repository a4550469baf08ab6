#include "search.h"

int main() {
  frameTexture().normalized = false;
  frameTexture().bind((cudaArray *)0);
  search(0);
}
