// Right: 32 threads that bind and launch give the same sum. The time goes to stderr: on two cores
// (`taskset -c 0,1`) it should be about that of the original.
#include <stdio.h>
#include <chrono>
#include <mutex>
#include <thread>
#include <vector>
texture<float> t0, t1, t2, t3;
#define STAGE(n) __global__ void k##n(float* out) { out[threadIdx.x] += tex1Dfetch(t##n, threadIdx.x); } \
  void run##n(float* in, float* out, cudaStream_t s) { static std::mutex m; std::lock_guard<std::mutex> g(m); cudaBindTexture(0, t##n, in, 128); k##n<<<1, 32, 0, s>>>(out); }
STAGE(0) STAGE(1) STAGE(2) STAGE(3)
static void show(const char* what, const float* device, int count) {
  float host[256] = {0};
  cudaError_t status = cudaMemcpy(host, device, count * sizeof(float), cudaMemcpyDeviceToHost);
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += host[i] * (i + 1);
  printf("%s: %.2f status %d\n", what, sum, (int)(status ? status : cudaGetLastError()));
}
static float* ramp(int count, float start) {
  float host[256], *device;
  for (int i = 0; i < count; ++i) host[i] = start + i;
  cudaMalloc(&device, count * sizeof(float));
  cudaMemcpy(device, host, count * sizeof(float), cudaMemcpyHostToDevice);
  return device;
}
int main(int count, char** words) {
  const int threads = count > 1 ? atoi(words[1]) : 32, buffers = count > 2 ? atoi(words[2]) : 4096;
  float *out = ramp(128, 0), *in; cudaMalloc(&in, 4096 * 512); cudaMemset(in, 0x3f, 4096 * 512);
  void (*run[])(float*, float*, cudaStream_t) = {run0, run1, run2, run3};
  cudaStream_t s[4]; for (auto& each : s) cudaStreamCreate(&each);
  auto start = std::chrono::steady_clock::now();
  std::vector<std::thread> all;
  for (int i = 0; i < threads; ++i) all.emplace_back([&, i] { for (int j = 0; j < 32000 / threads; ++j) run[i % 4](in + (i * 128 + j) % buffers * 128, out + i % 4 * 32, s[i % 4]); });
  for (auto& each : all) each.join();
  show("sum", out, 128);
  fprintf(stderr, "%.0f ms\n", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
}
