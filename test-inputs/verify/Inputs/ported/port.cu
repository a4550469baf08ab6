#include <image.cuh>

int main() { sample<<<1, 1>>>(0, nullptr); }
