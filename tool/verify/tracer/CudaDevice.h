// The Device of a real CUDA context.

#ifndef TEX2OBJ_VERIFY_TRACER_CUDADEVICE_H
#define TEX2OBJ_VERIFY_TRACER_CUDADEVICE_H

#include "tool/verify/common/Driver.h"
#include "tool/verify/tracer/Device.h"

namespace tex2obj::verifier {

/// Works on a stream of its own, so that only `finish` waits for the program.
/// What it allocates goes with the context.
std::unique_ptr<Device> makeCudaDevice(const Driver &Cuda, CUcontext Context);

} // namespace tex2obj::verifier

#endif
