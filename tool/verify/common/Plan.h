// What one run is to watch and keep. The runner writes it and the tracer reads
// it.

#ifndef TEX2OBJ_VERIFY_COMMON_PLAN_H
#define TEX2OBJ_VERIFY_COMMON_PLAN_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <map>
#include <set>
#include <vector>

namespace tex2obj::verifier {

/// Names the folder that holds the file `plan`. Each process that uses CUDA
/// writes `trace-N` and `values-N` there, with the first free N from 0.
constexpr const char *TraceFolderVariable = "TEX2OBJ_TRACE_FOLDER";

/// The processes of a run count from 0, and their launches from 1.
struct LaunchId {
  unsigned Process = 0;
  uint64_t Number = 0;

  auto operator<=>(const LaunchId &) const = default;
};

struct BlockId {
  std::string RegionName;
  uint32_t Index = 0;

  auto operator<=>(const BlockId &) const = default;
};

/// What the runner asks of the tracer.
struct Plan {
  std::string CuptiPath;
  /// The kernels to watch beside those that read a reference, each by its
  /// symbol or its plainName.
  std::set<std::string> Kernels;
  bool WatchAll = false;
  /// Launches in a step; 0 for a number that grows with the cost so far.
  uint64_t Every = 0;
  /// Ranges, as first and last launch, in which each launch is a step.
  std::map<LaunchId, uint64_t> Singly;
  /// The blocks whose bytes are wanted, by their step's first launch.
  std::map<LaunchId, std::set<BlockId>> Keep;

  bool operator==(const Plan &) const = default;

  bool watches(llvm::StringRef Symbol) const;
  bool isSingle(LaunchId Id) const;

  void write(llvm::raw_ostream &Out) const;
  static llvm::Expected<Plan> parse(llvm::MemoryBufferRef Text);
};

} // namespace tex2obj::verifier

#endif
