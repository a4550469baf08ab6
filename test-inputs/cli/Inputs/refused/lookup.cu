#include <cuda.h>

texture<float> image;

extern "C" __global__ void copy(float* out) { out[0] = tex1Dfetch(image, 0); }

void find(CUmodule module, CUtexref* ref) {
	cuModuleGetTexRef(ref, module, "image");
}
