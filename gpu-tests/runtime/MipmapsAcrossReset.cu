// Shows a fault of driver 580 that needs no texture: a reset leaves its
// mipmapped arrays in a list, and the next one made writes into a freed entry.
// With any argument, the array is freed first, which avoids it.
int main(int Count, char **) {
  const cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
  cudaMipmappedArray_t Mipmaps = nullptr;
  return cudaMallocMipmappedArray(&Mipmaps, &Format, {8, 8, 0}, 3) ||
         (Count > 1 && cudaFreeMipmappedArray(Mipmaps)) || cudaDeviceReset() ||
         cudaMallocMipmappedArray(&Mipmaps, &Format, {8, 8, 0}, 3);
}
