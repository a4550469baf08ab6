#include "unittests/runtime/FakeCuda.h"
#include "unittests/runtime/Machine.h"

void fake::restart() {
  const auto Held = lock();
  Machine &M = machine();
  for (Device &D : M.Devices)
    reset(D);
  M.Buffers.clear();
  M.Arrays.clear();
  M.Calls.clear();
  M.Failures.clear();
  M.Faults.clear();
  M.Waits = 0;
  thread() = {};
}

fake::Object fake::launch(unsigned long long Handle) {
  const auto Held = lock();
  Device &D = device();
  D.Busy = true;
  if (Handle && !D.Objects.contains(Handle))
    fault("a kernel got a destroyed object");
  if (!D.Objects.contains(Handle))
    return {};
  D.InFlight.insert(Handle);
  return D.Objects[Handle];
}

fake::Object fake::launchWithVariable(const void *Symbol) {
  const auto Held = lock();
  return launch(device().Symbols[Symbol]);
}

void fake::setCapturing(bool Capturing) { device().Capturing = Capturing; }
int fake::waits() { return machine().Waits; }
int fake::calls(const std::string &Function) {
  return machine().Calls[Function];
}
std::vector<std::string> fake::faults() { return machine().Faults; }

int fake::serialOf(const void *Array) {
  const auto Held = lock();
  return machine().Arrays.at(Array).Serial;
}

size_t fake::liveObjects() {
  const auto Held = lock();
  return device().Objects.size();
}

void fake::failNext(const std::string &Function, cudaError_t Code, int Skip) {
  machine().Failures[Function] = {Code, Skip};
}

/// Holders are globals, and keep their bindings to the end. The tests' are not.
extern "C" const char *
__lsan_default_suppressions() { // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
  return "leak:tex2obj::\n";
}
