#ifndef TEX2OBJ_VERIFY_BUILDER_H
#define TEX2OBJ_VERIFY_BUILDER_H

#include "tool/verify/Verify.h"
#include "tool/verify/common/Process.h"
#include "tool/verify/common/Settings.h"

namespace tex2obj::verifier {

/// Builds copies of a project, each in the same place, so that what a build
/// records of its folder is the same for all.
struct Builder {
  const Project &Input;
  const Migration &Migrated;
  const VerifyOptions &Options;
  unsigned Jobs;
  const Scratch &Work;

  std::string tree() const { return Work.path() + "/tree"; }
  std::string pack() const { return Work.path() + "/pack"; }

  /// Leaves the built tree in the pack. If the build fails, returns the end of
  /// its log instead.
  llvm::Expected<std::optional<std::string>> build(Side Which,
                                                   const Toolkit &Cuda) const;
};

} // namespace tex2obj::verifier

#endif
