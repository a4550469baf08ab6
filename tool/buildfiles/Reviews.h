// What CUDA 13 needs changed in a project's build, one subject to a file.

#ifndef TEX2OBJ_BUILDFILES_REVIEWS_H
#define TEX2OBJ_BUILDFILES_REVIEWS_H

#include "tool/buildfiles/BuildFile.h"
#include "tool/model/Migration.h"
#include "tool/scan/Units.h"

namespace tex2obj {

struct BuildReview {
  BuildFiles Files;
  const SourceTree &Tree;
  const UnitList &Units;
  const MigrationOptions &Options;
  /// The migration of the sources, to which notes on them are added.
  Migration &Result;

  bool mayEdit() const { return !Options.Architectures.empty(); }
  bool anyFileHas(llvm::StringRef Text) const {
    return llvm::any_of(Files, [&](const BuildFile &File) {
      return File.code().contains(Text);
    });
  }
};

void reviewArchitectures(BuildReview &Review);
/// C++17 for Thrust and CUB, and C++11 for the support header.
void reviewStandards(BuildReview &Review);
/// Removed options and libraries, fixed toolkit paths and lists of files to
/// distribute.
void reviewOptions(BuildReview &Review);
/// Links by a C compiler, and launches of other files' kernels.
void reviewLinks(BuildReview &Review);

/// All of them. Adds their notes to \p Result, and with --arch, their changes.
void reviewBuild(const SourceTree &Tree, const UnitList &Units,
                 const MigrationOptions &Options, Migration &Result);

} // namespace tex2obj

#endif
