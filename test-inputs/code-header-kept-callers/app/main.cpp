#include <cuda_runtime.h>

#define CUDA(call) cuda##call

void attach(float *);
void run(float *);

struct Worker {
  Worker(int device) : data(0) {
    // Both devices keep their bindings.
    CUDA(SetDevice(device));
    attach(data);
  }
  float *data;
};

int main() {
  for (int device = 0; device < 2; ++device) {
    Worker worker(device);
    run(worker.data);
  }
}
