// A CUDA runtime without a GPU. It reuses handles as eagerly as the real one,
// counts calls and live objects, can fail any call, and notes every misuse.
#ifndef TEX2OBJ_UNITTESTS_RUNTIME_FAKECUDA_H
#define TEX2OBJ_UNITTESTS_RUNTIME_FAKECUDA_H

#include <cuda_runtime.h>
#include <string>
#include <vector>

namespace fake {

constexpr int DeviceCount = 3;

/// What an object was made from.
struct Object {
  cudaResourceDesc Resource;
  cudaTextureDesc Sampler;
  bool IsSurface;
  /// Differs for each allocation of an array, unlike its handle.
  int ArraySerial;
};

/// Resets every device, and forgets all memory, counts and faults.
void restart();

/// Queues a kernel that reads `Handle` until the device is next waited for.
/// Returns what it reads: all zeros for handle 0.
Object launch(unsigned long long Handle);
/// The same for a kernel that takes its handle from a device-side variable.
Object launchWithVariable(const void *Symbol);

void setCapturing(bool Capturing);
int serialOf(const void *Array);
size_t liveObjects();
int waits();
int calls(const std::string &Function);
/// Makes a function fail once, after `Skip` more calls have succeeded.
void failNext(const std::string &Function, cudaError_t Code, int Skip = 0);
/// Misuses that would give wrong results or a crash on a GPU.
std::vector<std::string> faults();

} // namespace fake

#endif
