// Rebind loops as CUDA 11.8 programs have them.
#include "Harness.cuh"

texture<float, 1> Line0, Line1, Line2, Line3;
texture<float, 2> Image0, Image1, Image2, Image3;

__global__ void fetch(float *Out, long long Cycles) {
  spin(Cycles);
  *Out = tex1Dfetch(Line0, 1);
}

__global__ void fetchFour(float *Out, long long Cycles) {
  spin(Cycles);
  *Out = tex1Dfetch(Line0, 1) + tex1Dfetch(Line1, 1) + tex1Dfetch(Line2, 1) +
         tex1Dfetch(Line3, 1);
}

__global__ void sample(float *Out, long long Cycles) {
  spin(Cycles);
  *Out = tex2D(Image0, 1, 0);
}

__global__ void sampleFour(float *Out, long long Cycles) {
  spin(Cycles);
  *Out = tex2D(Image0, 1, 0) + tex2D(Image1, 1, 0) + tex2D(Image2, 1, 0) +
         tex2D(Image3, 1, 0);
}

__global__ void blur(float *Out) {
  const int X = blockIdx.x * blockDim.x + threadIdx.x;
  const int Y = blockIdx.y * blockDim.y + threadIdx.y;
  float Sum = 0;
  for (int J = -3; J <= 3; ++J)
    for (int I = -3; I <= 3; ++I)
      Sum += tex2D(Image0, X + I, Y + J);
  Out[Y * 4096 + X] = Sum;
}

// A launch pays for every bound reference, so each loop starts with none.
static void unbindAll() {
  cudaUnbindTexture(Line0);
  cudaUnbindTexture(Line1);
  cudaUnbindTexture(Line2);
  cudaUnbindTexture(Line3);
  cudaUnbindTexture(Image0);
  cudaUnbindTexture(Image1);
  cudaUnbindTexture(Image2);
  cudaUnbindTexture(Image3);
}

int main() {
  float *Out = makeBuffer(4096 * 4096), *Pool = makeBuffer(1 << 20);
  float *Buffers[] = {makeBuffer(1024), makeBuffer(1024)};
  cudaArray_t Arrays[] = {makeArray(8), makeArray(8)};
  size_t NewSize = 4096;
  ArrayPool Unseen;
  for (const Pace &P : paces()) {
    P.loop("1 linear", [&](int Turn) {
      cudaBindTexture(0, Line0, Buffers[Turn], 4096);
      fetch<<<1, 1>>>(Out, P.Cycles);
    });
    P.loop("new buffer", [&](int) {
      cudaBindTexture(0, Line0, Pool, NewSize += 4);
      fetch<<<1, 1>>>(Out, P.Cycles);
    });
    P.loop("4 linear", [&](int Turn) {
      cudaBindTexture(0, Line0, Buffers[Turn], 4096);
      cudaBindTexture(0, Line1, Buffers[Turn], 4096);
      cudaBindTexture(0, Line2, Buffers[Turn], 4096);
      cudaBindTexture(0, Line3, Buffers[Turn], 4096);
      fetchFour<<<1, 1>>>(Out, P.Cycles);
    });
    unbindAll();
    P.loop("1 pitched", [&](int Turn) {
      cudaBindTexture2D(0, Image0, Buffers[Turn], 128, 8, 512);
      sample<<<1, 1>>>(Out, P.Cycles);
    });
    P.loop("1 array", [&](int Turn) {
      cudaBindTextureToArray(Image0, Arrays[Turn]);
      sample<<<1, 1>>>(Out, P.Cycles);
    });
    P.loop("new array", [&](int) {
      cudaBindTextureToArray(Image0, Unseen.next());
      sample<<<1, 1>>>(Out, P.Cycles);
    });
    P.loop("array made and freed", [&](int) {
      cudaArray_t Array = makeArray(8);
      cudaBindTextureToArray(Image0, Array);
      sample<<<1, 1>>>(Out, P.Cycles);
      cudaFreeArray(Array);
    });
    P.loop("4 pitched", [&](int Turn) {
      cudaBindTexture2D(0, Image0, Buffers[Turn], 128, 8, 512);
      cudaBindTexture2D(0, Image1, Buffers[Turn], 128, 8, 512);
      cudaBindTexture2D(0, Image2, Buffers[Turn], 128, 8, 512);
      cudaBindTexture2D(0, Image3, Buffers[Turn], 128, 8, 512);
      sampleFour<<<1, 1>>>(Out, P.Cycles);
    });
    P.loop("4 arrays", [&](int Turn) {
      cudaBindTextureToArray(Image0, Arrays[Turn]);
      cudaBindTextureToArray(Image1, Arrays[Turn]);
      cudaBindTextureToArray(Image2, Arrays[Turn]);
      cudaBindTextureToArray(Image3, Arrays[Turn]);
      sampleFour<<<1, 1>>>(Out, P.Cycles);
    });
    unbindAll();
  }
  cudaBindTextureToArray(Image0, makeArray(4096));
  measure("7x7 blur of 4096x4096", 3, 10,
          [&](int) { blur<<<dim3(256, 256), dim3(16, 16)>>>(Out); });
}
