// All that the recorder needs of a GPU, so that tests can do without one.

#ifndef TEX2OBJ_VERIFY_TRACER_DEVICE_H
#define TEX2OBJ_VERIFY_TRACER_DEVICE_H

#include "tool/verify/common/Trace.h"
#include "llvm/ADT/ArrayRef.h"

namespace tex2obj::verifier {

/// A region, with what it takes to reach its bytes.
struct LiveRegion : Region {
  /// Its place among the trace's regions.
  uint32_t Index = 0;
  /// An array's handle, and its rows in each layer or slice.
  void *Array = nullptr;
  uint64_t Height = 1;
  /// Kernels cannot write to an array that was not made for surfaces.
  bool Writable = true;
  /// Kernels of every context reach it at this address.
  bool IsPortable = false;

  /// The host can then write to it without a call to the driver.
  bool isSharedWithHost() const {
    return Kind == "mapped" || Kind == "managed";
  }
};

/// The memory of one CUDA context.
class Device {
public:
  virtual ~Device() = default;

  /// Waits for all of the program's work. Returns the name of the error that
  /// stopped it, if any.
  virtual std::optional<std::string> finish() = 0;
  virtual llvm::Error clear(const LiveRegion &Memory) = 0;
  /// Sets what digest looks at.
  virtual llvm::Error select(llvm::ArrayRef<const LiveRegion *> Regions,
                             llvm::ArrayRef<Span> Spans) = 0;
  /// One for each block of the first \p Count selected regions, in order.
  virtual llvm::Expected<std::vector<Digest>> digest(size_t Count) = 0;
  virtual llvm::Expected<std::string> read(const LiveRegion &Memory,
                                           uint32_t Block) = 0;
};

} // namespace tex2obj::verifier

#endif
