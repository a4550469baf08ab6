// Correct legacy code. Each file in faults/ plants a fault in one scene's
// migrated copy; ../check says at which launch it must show.
#include "common.cuh"

texture<float, 2> image;

__global__ void resample(float *out, float shift) {
  float u = (threadIdx.x + 0.5f) / 64 + shift, v = (blockIdx.x + 0.5f) / 32;
  out[blockIdx.x * 32 + threadIdx.x] = tex2D(image, u, v);
}

// Launch 1 hits texel centres, 2 lies between them and 3 leaves the image.
void sampling() {
  float *out = allocate<float>(32 * 32);
  image.normalized = true;
  image.filterMode = cudaFilterModeLinear;
  image.addressMode[0] = cudaAddressModeClamp;
  cudaBindTextureToArray(image, picture(64, 32));
  for (float shift : {0.0f, 1.0f / 256, 0.75f})
    resample<<<32, 32>>>(out, shift);
}

texture<float, 1> left;
texture<float, 1> right;

__global__ void subtract(float *out, int skip) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = tex1Dfetch(left, skip + i) - tex1Dfetch(right, i);
}

// Launch 1 reads one buffer twice, 2 reads two, and 3 binds at an odd address.
void buffers() {
  float *a = upload(ramp(512, 1)), *b = upload(ramp(512, 7));
  float *out = allocate<float>(256);
  cudaBindTexture(0, left, a, 2048);
  cudaBindTexture(0, right, a, 2048);
  subtract<<<1, 256>>>(out, 0);
  cudaBindTexture(0, right, b, 1024);
  subtract<<<1, 256>>>(out, 0);
  size_t offset = 0;
  cudaBindTexture(&offset, left, a + 3, 1024);
  subtract<<<1, 256>>>(out, offset / sizeof(float));
}

texture<unsigned char, 1, cudaReadModeNormalizedFloat> grey;

__global__ void brighten(float *out) {
  out[threadIdx.x] = tex1Dfetch(grey, threadIdx.x);
}

// Black reads the same in both modes.
void bytes() {
  float *out = allocate<float>(64);
  for (unsigned char shade : {0, 51}) {
    cudaBindTexture(0, grey, upload(std::vector<unsigned char>(64, shade)), 64);
    brighten<<<1, 64>>>(out);
  }
}

texture<float, 1> source;

__global__ void copy(float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = tex1Dfetch(source, i);
}

// Only launch 2 reaches the last of 16 million pixels.
void large() {
  const int pixels = 4096 * 4096;
  float *in = upload(ramp(pixels, 1)), *out = allocate<float>(pixels);
  cudaBindTexture(0, source, in, pixels * sizeof(float));
  copy<<<pixels / 512, 256>>>(out);
  copy<<<pixels / 256, 256>>>(out);
}

__device__ float total[32];

__global__ void accumulate() {
  total[threadIdx.x] += tex1Dfetch(source, threadIdx.x);
}

// One launch for each place that a result can go to, each with a bind of its
// own.
void destinations() {
  float *managed, *mapped, *pitched;
  size_t pitch;
  cudaMallocManaged(&managed, 128);
  cudaHostAlloc(&mapped, 128, cudaHostAllocMapped);
  cudaMallocPitch(&pitched, &pitch, 128, 4);
  float *forManaged = upload(ramp(32, 1)), *forMapped = upload(ramp(32, 2));
  float *forPitched = upload(ramp(32, 3)), *forTotal = upload(ramp(32, 4));
  cudaBindTexture(0, source, forManaged, 128);
  copy<<<1, 32>>>(managed);
  cudaBindTexture(0, source, forMapped, 128);
  copy<<<1, 32>>>(mapped);
  cudaBindTexture(0, source, forPitched, 128);
  copy<<<1, 32>>>(pitched + 2 * pitch / sizeof(float));
  cudaBindTexture(0, source, forTotal, 128);
  accumulate<<<1, 32>>>();
}

surface<void, 2> canvas;

__global__ void paint(float shade) {
  surf2Dwrite(shade, canvas, threadIdx.x * 4, blockIdx.x + 900);
}

void surfaces() {
  cudaArray_t front = picture(500, 1000, cudaArraySurfaceLoadStore);
  cudaArray_t back = picture(500, 1000, cudaArraySurfaceLoadStore);
  cudaBindSurfaceToArray(canvas, front);
  paint<<<8, 8>>>(-1);
  cudaBindSurfaceToArray(canvas, back);
  paint<<<8, 8>>>(-2);
}

__global__ void advance(float *state) {
  state[threadIdx.x] += tex1Dfetch(source, threadIdx.x);
}

// Long enough to be compared at intervals.
void marathon() {
  float *state = upload(ramp(32, 0));
  float *early = upload(ramp(32, 1)), *late = upload(ramp(32, 2));
  cudaBindTexture(0, source, early, 128);
  for (int launch = 1; launch <= 20000; ++launch) {
    if (launch == 17003)
      cudaBindTexture(0, source, late, 128);
    advance<<<1, 32>>>(state);
  }
}

texture<float, 1> tile;

__global__ void stall(long long cycles) {
  for (long long start = clock64(); clock64() - start < cycles;) {
  }
}

__global__ void take(float *out) { *out = tex1Dfetch(tile, 0); }

// Each launch is still queued when the next bind comes.
void queued() {
  float *tiles[] = {upload(ramp(1, 1)), upload(ramp(1, 2))};
  float *out = allocate<float>(3);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  for (int job = 0; job < 3; ++job) {
    cudaBindTexture(0, tile, tiles[job % 2], 4);
    take<<<1, 1, 0, stream>>>(out + job);
    stall<<<1, 1, 0, stream>>>(200000000);
  }
}

int main(int, char **arguments) {
  const Scene scenes[] = {
      {"sampling", sampling}, {"buffers", buffers},
      {"bytes", bytes},       {"large", large},
      {"surfaces", surfaces}, {"marathon", marathon},
      {"queued", queued},     {"destinations", destinations}};
  return play(scenes, arguments[1]);
}
