// Looks a function's name up in CudaCalls.def. It is for the caller to know
// that the name is the library's, and not a namesake in the project.

#ifndef TEX2OBJ_MODEL_CUDACALLS_H
#define TEX2OBJ_MODEL_CUDACALLS_H

#include <array>
#include <string_view>
#include <unordered_map>

namespace tex2obj {

enum class CallEffect {
  /// Not in the table.
  Unknown,
  Harmless,
  /// Hands out part of its operand, and runs none of the operand's code.
  Accesses,
  /// `cudaLaunchKernel(kernel, grid, block, arguments)`
  LaunchesFromArray,
  /// `cudaLaunchKernelEx(&config, kernel, a, b)`
  LaunchesTyped,
  /// Launches or records a kernel in some other way.
  Launches,
  /// `cudaFuncSetCacheConfig(kernel, preference)`
  InspectsKernel,
  /// `cuModuleGetTexRef(&reference, module, "image")`
  FindsReference,
  /// `cuModuleGetFunction(&kernel, module, "blur")`
  FindsKernel,
  /// Ends a context, and with it each binding and object.
  Resets,
  ChoosesDevice,
  /// Lets kernels run beside other work, or wait for the host.
  Overlaps,
  StartsThread,
  /// Ends the process, after its exit handlers.
  Exits,
  Aborts,
  AddsExitHandler,
  /// A function that it is given runs only in the event loop.
  AddsEventHandler,
  RunsEventLoop,
};

using CallRow = std::pair<std::string_view, CallEffect>;

inline constexpr auto NamedCalls = std::to_array<CallRow>({
#define CALL(Name, Effect) {#Name, CallEffect::Effect},
#include "tool/model/CudaCalls.def"
});

inline CallEffect effectOfCall(std::string_view Name) {
  static const std::unordered_map<std::string_view, CallEffect> Calls(
      NamedCalls.begin(), NamedCalls.end());
  static constexpr auto Families = std::to_array<CallRow>({
#define FAMILY(Prefix, Effect) {#Prefix, CallEffect::Effect},
#include "tool/model/CudaCalls.def"
  });
  if (const auto Entry = Calls.find(Name); Entry != Calls.end())
    return Entry->second;
  for (const auto &[Prefix, Effect] : Families)
    if (Name.starts_with(Prefix) &&
        (Name == Prefix || Name[Prefix.size()] < 'a'))
      return Effect;
  return CallEffect::Unknown;
}

constexpr bool launches(CallEffect Effect) {
  return Effect == CallEffect::LaunchesFromArray ||
         Effect == CallEffect::LaunchesTyped || Effect == CallEffect::Launches;
}

constexpr bool changesContext(CallEffect Effect) {
  return Effect == CallEffect::Resets || Effect == CallEffect::ChoosesDevice;
}

/// Whether the function is given a kernel, to launch or to inspect.
constexpr bool isGivenKernel(CallEffect Effect) {
  return Effect == CallEffect::LaunchesFromArray ||
         Effect == CallEffect::LaunchesTyped ||
         Effect == CallEffect::InspectsKernel;
}

/// Whether any of the project's code may run before the function returns.
constexpr bool mayCallBack(CallEffect Effect) {
  return Effect == CallEffect::Unknown || Effect == CallEffect::StartsThread ||
         Effect == CallEffect::RunsEventLoop;
}

} // namespace tex2obj

#endif
