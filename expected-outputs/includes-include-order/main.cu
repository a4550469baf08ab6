// The licence.

#include "tex2obj.h"
/// The picture.
static tex2obj::Texture<float, 2> image;

void use(cudaArray *pixels) { image.bind(pixels); }

int main() {}
