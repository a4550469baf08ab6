// A kernel is stored untyped, so a launch without the handle would still compile.
// RUN: %check-migration --expect device-variable | FileCheck %s

texture<float> bodies;

__global__ void gravity(float *out) { *out = tex1Dfetch(bodies, 0); }

struct Kernel {
  const void *address;
  void *arguments[8];
  void execute() { cudaLaunchKernel(address, 1, 1, arguments, 0, 0); }
};

void run(float *data) {
  // CHECK: :[[@LINE+1]]:20: note: 'bodies' goes by a device-side variable: a kernel's{{.*}} [device-variable]
  Kernel kernel = {(const void *)&gravity, {&data}};
  cudaBindTexture(0, bodies, data);
  kernel.execute();
}
