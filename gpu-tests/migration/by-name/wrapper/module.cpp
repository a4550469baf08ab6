#include "module.h"
#include "driver.h"

Module::Module(const char *file) : module(load(file)) {}

CUtexref Module::texture(const std::string &name) {
  CUtexref found = NULL;
  return cuModuleGetTexRef(&found, module, name.c_str()) == CUDA_SUCCESS ? found : NULL;
}

void Module::bind(const std::string &name, CUdeviceptr memory, size_t bytes) {
  CHECK(cuTexRefSetFormat(texture(name), CU_AD_FORMAT_FLOAT, 1));
  CHECK(cuTexRefSetAddress(NULL, texture(name), memory, bytes));
}
