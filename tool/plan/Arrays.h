#ifndef TEX2OBJ_PLAN_ARRAYS_H
#define TEX2OBJ_PLAN_ARRAYS_H

#include "tool/plan/Program.h"

namespace tex2obj {

constexpr std::array<llvm::StringRef, 2> ArrayFrees = {
    "cudaFreeArray", "cudaFreeMipmappedArray"};

/// Follows arrays between units. A freed array's handle comes back for another
/// array, so an object may be kept only where every free is seen.
class ArrayFlow {
public:
  explicit ArrayFlow(const Program &Linked);

  /// Whether \p Bind may be given an array that is freed out of our sight.
  bool mayBeForeign(unsigned Parse, const ApiCall &Bind);
  /// The frees that may free an array that \p Binder binds.
  std::set<Span> freesFor(UnitId Binder);

private:
  struct Reach {
    std::set<FileId> Files;
    bool HasForeignArrays = false, HasMipmapLevels = false;
  };
  const Reach &reachOf(UnitId Binder);
  bool sharesArrays(UnitId Binder, UnitId Other) const;
  bool hasOutsideCallers(UnitId Binder) const;

  const Program &Linked;
  /// For each file. Arrays from another owner are freed out of sight too.
  std::vector<bool> HandlesArrays, HidesFrees;
  /// The units with a file that makes or frees arrays in any way.
  std::vector<UnitId> Handlers;
  std::map<UnitId, std::set<std::string>> Interfaces;
  std::set<UnitId> HandingOver;
  std::map<UnitId, Reach> Known;
};

} // namespace tex2obj

#endif
