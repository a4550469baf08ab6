// Builds copies of both trees with a given toolkit, and moves them into a pack.

#ifndef TEX2OBJ_VERIFY_BUILDER_H
#define TEX2OBJ_VERIFY_BUILDER_H

#include "tool/verify/BuildAdvice.h"
#include "tool/verify/Trees.h"
#include "tool/verify/common/Settings.h"

namespace tex2obj::verifier {

/// What a failed build printed.
struct BuildLog {
  std::string Whole;
  /// As much of its end as suits a message, and the exit status.
  std::string Tail;
};

/// Builds copies of a project, each in the same place, so that what a build
/// records of its folder is the same for all.
struct Builder {
  const Trees &Sources;
  const VerifyOptions &Options;
  unsigned Jobs;
  const Scratch &Work;
  /// The time of every build, for `__DATE__` and `__TIME__`.
  time_t Now = time(nullptr);

  const SourceVersion &sourcesOf(Side Which) const {
    return Which == Side::Original ? Sources.Original : Sources.Migrated;
  }
  std::string tree() const { return Work.path() + "/tree"; }
  std::string pack() const { return Work.path() + "/pack"; }

  /// Leaves the built tree in the pack. If the build fails, returns its log
  /// instead, and leaves tree() as it is until the next build.
  llvm::Expected<std::optional<BuildLog>> build(Side Which,
                                                const Toolkit &Cuda) const;

  /// Goes on with a failed `--build` for a short while, following \p Advice.
  /// Returns its log if it fails again.
  llvm::Expected<std::optional<BuildLog>>
  probe(const Toolkit &Cuda, const BuildAdvice &Advice) const;
};

} // namespace tex2obj::verifier

#endif
