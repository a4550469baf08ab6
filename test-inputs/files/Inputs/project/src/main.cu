// NOTE on the program
#include "../include/sample.cuh"

__global__ void copy(float *out) {
    const char *label = "NOTE in a string"; *out = sample(label[0], 1);
}

int main() {
    cudaArray *array = 0;
    float *out = 0;
    cudaBindTextureToArray(image, /* NOTE among arguments */ array);
    copy<<<1, 1>>>(out);
    return cudaUnbindTexture(image);
}
