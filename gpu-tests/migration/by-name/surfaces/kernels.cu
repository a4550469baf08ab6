surface<void, 2> canvas;
texture<float, 2, cudaReadModeElementType> image;

extern "C" __global__ void paint(float *out) {
  const int i = threadIdx.x;
  surf2Dread(&out[i], canvas, 4 * i, 1);
  surf2Dwrite(2 * out[i], canvas, 4 * i, 1);
}

extern "C" __global__ void readImage(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2D(image, i, 1);
}
