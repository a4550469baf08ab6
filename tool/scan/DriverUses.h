// Finds, by raw tokens, what a program that looks references up by name does
// with the driver API.

#ifndef TEX2OBJ_SCAN_DRIVERUSES_H
#define TEX2OBJ_SCAN_DRIVERUSES_H

#include "tool/model/DriverCalls.h"
#include "tool/scan/SourceTree.h"
#include <map>

namespace tex2obj {

struct DriverName {
  Span Where;
  llvm::StringRef Text;
  DriverCall Kind;
  bool IsCalled;
  /// Of a lookup, unless the name is computed.
  llvm::StringRef Sought;
};

struct DriverUses {
  std::vector<DriverName> Names;
  /// The functions and classes outside the tree that are given a module, a
  /// kernel or a reference.
  std::map<Site, llvm::StringRef> Escapes;
  /// As `GPU(LaunchKernel)`, which has no token to rename.
  std::map<Site, llvm::StringRef> PastedLaunches;
  /// Without such a string, a computed name is taken for a plain one.
  bool HasMangledName = false;
};

/// Empty for a tree with no lookup.
DriverUses findDriverUses(const SourceTree &Tree);

} // namespace tex2obj

#endif
