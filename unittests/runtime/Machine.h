// The state behind the fake runtime.
#ifndef TEX2OBJ_UNITTESTS_RUNTIME_MACHINE_H
#define TEX2OBJ_UNITTESTS_RUNTIME_MACHINE_H

#include "unittests/runtime/FakeCuda.h"
#include <atomic>
#include <map>
#include <mutex>
#include <set>

namespace fake {

struct Device {
  std::atomic<unsigned long long> ContextId; // 0 until it is started
  std::map<unsigned long long, Object> Objects;
  std::set<unsigned long long> FreeHandles, InFlight;
  std::map<const void *, unsigned long long> Symbols;
  bool Busy, Capturing;
};

struct Array {
  cudaChannelFormatDesc Format;
  unsigned Flags;
  int Serial, Device;
  std::vector<cudaArray_t> Levels;
};

struct Machine {
  std::recursive_mutex Mutex;
  Device Devices[DeviceCount];
  std::map<size_t, size_t> Buffers;
  std::map<const void *, Array> Arrays;
  std::map<std::string, int> Calls;
  std::map<std::string, std::pair<cudaError_t, int>> Failures;
  std::vector<std::string> Faults;
  int Serial = 0, Waits = 0;
};

struct Thread {
  int Device = 0;
  cudaError_t LastError = cudaSuccess;
  cudaStreamCaptureMode Mode = cudaStreamCaptureModeGlobal;
};

inline Machine &machine() {
  static Machine &Only = *new Machine(); // Outlives the tests' globals.
  return Only;
}
inline Thread &thread() {
  static thread_local Thread Only;
  return Only;
}
inline Device &device() { return machine().Devices[thread().Device]; }
inline auto lock() { return std::unique_lock(machine().Mutex); }

inline cudaError_t fault(const std::string &What) {
  machine().Faults.push_back(What);
  return cudaErrorUnknown;
}

inline void reset(Device &D) {
  D.ContextId = 0;
  D.Objects.clear();
  D.FreeHandles.clear();
  D.InFlight.clear();
  D.Symbols.clear();
  D.Busy = D.Capturing = false;
}

} // namespace fake

#endif
