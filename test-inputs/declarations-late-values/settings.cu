extern texture<float, 2> common;

void smooth() { common.filterMode = cudaFilterModeLinear; }

void mirror(textureReference &reference) { reference.addressMode[0] = cudaAddressModeMirror; }

void attach(const textureReference *reference, cudaArray *array) {
  cudaBindTextureToArray(reference, array, &reference->channelDesc);
}
