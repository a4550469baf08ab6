// Finds the text that a version test keeps from CUDA 12 and later:
//
//   #if CUDART_VERSION < 12000
//   #define HAVE_REFERENCES
//   #endif
//   #ifdef HAVE_REFERENCES
//   texture<float> table;
//   #endif
//
// The answer does not depend on the toolkit whose headers are parsed.

#ifndef TEX2OBJ_SCAN_VERSIONGUARDS_H
#define TEX2OBJ_SCAN_VERSIONGUARDS_H

#include "tool/scan/Conditions.h"
#include "tool/scan/MacroIndex.h"
#include "tool/scan/Units.h"

namespace tex2obj {

class VersionGuards {
public:
  /// \p Since is written as CUDART_VERSION is.
  VersionGuards(const SourceTree &Tree, const UnitList &Units,
                int Since = 12000);

  /// Whether an older toolkit may compile the text at \p Where, and it is
  /// proved that none from Since on does.
  bool hides(Site Where);
  /// The same for device code, where a test of `__CUDA_ARCH__` leaves it only
  /// to GPUs that CUDA 13 dropped.
  bool isForOldGpus(Site Where);

private:
  /// Whether the toolkit under test compiles the text.
  Truth compiles(Site Where, unsigned Depth);
  bool isNeverIncluded(FileId File, unsigned Depth);
  /// \p Tokens, with the macros that the toolkit decides replaced by numbers.
  std::string expand(llvm::ArrayRef<RawToken> Tokens, Site Where,
                     unsigned Depth);
  std::string expandCall(llvm::StringRef Name, llvm::ArrayRef<RawToken> &Rest,
                         Site Where, unsigned Depth);
  std::optional<int64_t> valueOf(llvm::StringRef Name, bool WhetherDefined,
                                 Site Where, unsigned Depth);
  std::optional<int64_t> toolkitValueOf(llvm::StringRef Name, Site Where);
  /// The definitions that may be in force, with null for none.
  std::set<const MacroChange *> definitionsAt(llvm::StringRef Name, Site Where,
                                              unsigned Depth);
  bool buildMayDefine(llvm::StringRef Name);

  const SourceTree &Tree;
  const UnitList &Units;
  const int Since;
  MacroIndex Macros;
  bool TreeTestsVersions = false;
  std::map<std::pair<FileId, unsigned>, bool> Hidden;
  /// By place, and by whether it is the driver's version or the runtime's.
  std::map<std::pair<Site, bool>, bool> IsVersionDefined;
  std::optional<std::string> BuildText;

  // The state of one question.
  /// As CUDART_VERSION.
  int64_t Version = 0;
  /// As `__CUDA_ARCH__`, if that is fixed.
  std::optional<int64_t> Architecture;
  unsigned VersionReads = 0, DefaultReads = 0, Steps = 0;
  /// The macros whose definitions are being weighed.
  std::vector<llvm::StringRef> Resolving;
};

} // namespace tex2obj

#endif
