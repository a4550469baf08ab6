// Decodes CUPTI's callbacks for the driver's functions.

#ifndef TEX2OBJ_VERIFY_TRACER_DRIVERCALLS_H
#define TEX2OBJ_VERIFY_TRACER_DRIVERCALLS_H

#include "tool/verify/tracer/Tracer.h"
#include <cupti.h>

namespace tex2obj::verifier {

/// None unless CUPTI reports a kernel's launch.
std::optional<LaunchCall> launchOf(CUpti_CallbackId Id,
                                   const CUpti_CallbackData &Call);

/// These tell \p Trace what any other call does to memory, objects and graphs.
void beforeCall(Tracer &Trace, CUpti_CallbackId Id,
                const CUpti_CallbackData &Call);
void afterCall(Tracer &Trace, CUpti_CallbackId Id,
               const CUpti_CallbackData &Call);

bool succeeded(const CUpti_CallbackData &Call);

/// Whether the driver's function \p Name leaves alone all memory that is not
/// shared with the host.
bool keepsDeviceMemory(llvm::StringRef Name);

} // namespace tex2obj::verifier

#endif
