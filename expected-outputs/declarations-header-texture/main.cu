#include "pair.cuh"

int main() { compute<2>(0); }
