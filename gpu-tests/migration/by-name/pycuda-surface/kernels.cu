surface<void, 3> canvas;
texture<float, 3> volume;

extern "C" __global__ void paint(float *out) {
  const int i = threadIdx.x;
  surf3Dread(&out[i], canvas, 4 * i, 1, 1);
  surf3Dwrite(-out[i], canvas, 4 * i, 1, 1);
}

extern "C" __global__ void sample(float *out) {
  const int i = threadIdx.x;
  out[i] = tex3D(volume, i + 0.75f, 1.5f, 1.5f);
}

extern "C" __global__ void count(float *out) {
  const int i = threadIdx.x;
  out[i] = i;
}
