// Every host call in its C++ and its C form, and every sampler field.
// RUN: %check-migration | not grep warning:

texture<float, 2> image;

void bind(float *data, cudaArray_t array, cudaMipmappedArray_t levels) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  size_t offset;
  cudaBindTexture(&offset, image, data);
  cudaBindTexture(&offset, image, data, 64);
  cudaBindTexture(&offset, image, data, format);
  cudaBindTexture(&offset, image, data, format, 64);
  cudaBindTexture(&offset, &image, data, &format);
  cudaBindTexture(&offset, &image, data, &format, 64);
  cudaBindTexture2D(0, image, data, 4, 4, 512);
  cudaBindTexture2D(0, image, data, format, 4, 4, 512);
  cudaBindTexture2D(0, &image, data, &format, 4, 4, 512);
  cudaBindTextureToArray(image, array);
  cudaBindTextureToArray(image, array, format);
  cudaBindTextureToArray(&image, array, &format);
  cudaBindTextureToMipmappedArray(image, levels);
  cudaBindTextureToMipmappedArray(image, levels, format);
  cudaBindTextureToMipmappedArray(&image, levels, &format);
  cudaGetTextureAlignmentOffset(&offset, image);
  cudaGetTextureAlignmentOffset(&offset, &image);
  ::cudaUnbindTexture(image);
  cudaUnbindTexture(&image);
  cudaFreeMipmappedArray(levels);
}

void configure() {
  image.normalized = image.sRGB = image.disableTrilinearOptimization = 1;
  image.filterMode = image.mipmapFilterMode = cudaFilterModeLinear;
  image.addressMode[0] = image.addressMode[1] = cudaAddressModeMirror;
  image.maxAnisotropy = 4;
  image.mipmapLevelBias = image.minMipmapLevelClamp = 0.5f;
  image.maxMipmapLevelClamp += 3;
}
