#pragma once
#include <cuda.h>
#include <string>

class Module {
public:
  explicit Module(const char *file);
  CUtexref texture(const std::string &name);
  void bind(const std::string &name, CUdeviceptr memory, size_t bytes);
  CUmodule handle() const { return module; }

private:
  CUmodule module;
};
