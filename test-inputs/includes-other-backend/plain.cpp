#include "plain.h"
int main() { return plain::Buffer<float>().data != nullptr; }
