texture<float, 2> image;
texture<float, 1> table;
surface<void, 2> canvas;
__device__ float total;
__constant__ unsigned long long image_object;

extern "C" __global__ void direct() {
  surf2Dwrite(total += tex2D(image, image_object, 0), canvas, 0, 0);
}

extern "C" __global__ void compiledOut() {
  if (sizeof(int) == 3)
    total = tex1Dfetch(table, 0);
}

__device__ float fetch(int i) { return tex1Dfetch(table, i); }
__device__ float (*fetchers[])(int) = {fetch};

extern "C" __global__ void throughPointer(int i) { total = fetchers[i](i); }

extern "C" __global__ void allocates(float **out) { *out = new float[3]; }

extern "C" __global__ void atomicSum(float *out) { atomicAdd(out, 1.f); }

extern "C" __global__ void atomicSlot(int *out) { out[atomicAdd(out, 1)] = 1; }

extern "C" __global__ void atomicShared(float *out) {
  __shared__ float sums[2];
  atomicAdd(sums + threadIdx.x % 2, 1.f);
  *out = sums[0];
}
