// Which of the driver's calls put kernels or memory out of the tracer's sight.
// They are told by name, so that a call of a newer driver is not taken for
// harmless.
#ifndef TEX2OBJ_VERIFY_TRACER_BLINDSPOTS_H
#define TEX2OBJ_VERIFY_TRACER_BLINDSPOTS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace tex2obj::verifier {

/// What a program that calls \p Function uses, for Trace::BlindSpots. None if
/// DriverCalls.cpp follows the call, or it can neither launch nor map memory.
std::optional<std::string> blindSpotOf(llvm::StringRef Function);

} // namespace tex2obj::verifier

#endif
