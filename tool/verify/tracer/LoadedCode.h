// The machine code of every module that a process has loaded, by kernel. CUPTI
// reports modules from any thread, so this is thread-safe.
#ifndef TEX2OBJ_VERIFY_TRACER_LOADEDCODE_H
#define TEX2OBJ_VERIFY_TRACER_LOADEDCODE_H

#include "tool/verify/tracer/Cubin.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <mutex>

namespace tex2obj::verifier {

class LoadedCode {
public:
  struct Found {
    KernelCode Code;
    /// Static kernels of several modules can share a symbol.
    std::vector<const Cubin *> Modules;
  };

  void add(llvm::StringRef Image);
  /// No modules if the kernel's code could not be read.
  Found find(llvm::StringRef Symbol);
  /// The kernels that read a reference, of the modules added since the last
  /// call.
  std::vector<std::string> takeNewReaders();

private:
  std::mutex Lock;
  std::deque<Cubin> Cubins;
  llvm::StringMap<Found> Kernels;
  std::vector<std::string> NewReaders;
};

} // namespace tex2obj::verifier

#endif
