// Reads from machine code which kernels use references, atomics and the heap.

#ifndef TEX2OBJ_VERIFY_TRACER_CUBIN_H
#define TEX2OBJ_VERIFY_TRACER_CUBIN_H

#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace tex2obj::verifier {

/// What one kernel's machine code may do, with its callees.
struct KernelCode {
  /// The texture and surface references that it reads. A fetch that was
  /// compiled out leaves none.
  std::set<std::string> References;
  /// True too for an architecture whose instructions we cannot read.
  bool MayUseAtomics = false;
  /// `malloc` or `new`.
  bool UsesHeap = false;

  void merge(const KernelCode &Other);
};

/// The machine code that the driver loaded for this GPU.
struct Cubin {
  /// By symbol.
  std::map<std::string, KernelCode> Kernels;
  /// `__device__` and `__managed__` variables.
  std::set<std::string> Variables;
  /// Variables of any kind that are named as the migration names handles.
  std::set<std::string> Handles;
};

llvm::Expected<Cubin> readCubin(llvm::StringRef Image);

} // namespace tex2obj::verifier

#endif
