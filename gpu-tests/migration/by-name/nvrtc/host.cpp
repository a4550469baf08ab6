// The host reads the kernel file, and compiles it with NVRTC.
#include "driver.h"
#include <fstream>
#include <nvrtc.h>
#include <sstream>
#include <vector>

static CUmodule compile(const char *file, const char *option) {
  std::stringstream source;
  source << std::ifstream(file).rdbuf();
  nvrtcProgram program;
  size_t size;
  if (nvrtcCreateProgram(&program, source.str().c_str(), file, 0, NULL, NULL) ||
      nvrtcCompileProgram(program, 1, &option) || nvrtcGetPTXSize(program, &size))
    exit(1);
  std::vector<char> ptx(size);
  nvrtcGetPTX(program, ptx.data());
  CUmodule module;
  CHECK(cuModuleLoadData(&module, ptx.data()));
  return module;
}

int main() {
  start();
  for (const char *option : {"-DSCALE=2", "-DSCALE=-3"}) {
    CUmodule module = compile("kernels.cu", option);
    CUtexref image;
    CHECK(cuModuleGetTexRef(&image, module, "image"));
    CHECK(cuTexRefSetArray(image, rampArray(1, 8, 2, 0, 0), CU_TRSA_OVERRIDE_FORMAT));
    CHECK(cuTexRefSetFilterMode(image, CU_TR_FILTER_MODE_LINEAR));
    show(option, module, "sweep");
  }
}
