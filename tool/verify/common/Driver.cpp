#include "tool/verify/common/Driver.h"
#include <dlfcn.h>

using namespace llvm;

namespace tex2obj::verifier {

Expected<Driver> Driver::load() {
  void *Library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!Library)
    return createStringError(Twine(dlerror()));
  Driver Result;
  // Two levels, so that cuda.h's macros add the version to the name.
#define TEX2OBJ_LOAD_EXPANDED(Name)                                            \
  (Result.Name = reinterpret_cast<decltype(Result.Name)>(dlsym(Library, #Name)))
#define TEX2OBJ_LOAD_NEWER(Name) TEX2OBJ_LOAD_EXPANDED(Name);
#define TEX2OBJ_LOAD(Name)                                                     \
  TEX2OBJ_LOAD_EXPANDED(Name);                                                 \
  if (!Result.Name)                                                            \
    return createStringError("the driver has no " #Name);
  TEX2OBJ_DRIVER_FUNCTIONS(TEX2OBJ_LOAD)
  TEX2OBJ_NEWER_DRIVER_FUNCTIONS(TEX2OBJ_LOAD_NEWER)
  return Result;
}

std::string Driver::errorName(CUresult Result) const {
  const char *Name = nullptr;
  cuGetErrorName(Result, &Name);
  return Name ? Name : "CUDA error " + std::to_string(Result);
}

Error Driver::check(CUresult Result, StringRef Doing) const {
  if (Result == CUDA_SUCCESS)
    return Error::success();
  return createStringError("cannot " + Doing + ": " + errorName(Result));
}

} // namespace tex2obj::verifier
