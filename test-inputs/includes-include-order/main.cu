// The licence.

/// The picture.
texture<float, 2> image;

void use(cudaArray *pixels) { cudaBindTextureToArray(image, pixels); }

int main() {}
