// Finds which kernel and which memory of one build stands for which of another.
// A migration changes a kernel's parameters; a port may also rename kernels and
// allocate in another order.
#ifndef TEX2OBJ_VERIFY_RUNNER_PAIRING_H
#define TEX2OBJ_VERIFY_RUNNER_PAIRING_H

#include "tool/verify/runner/Run.h"

namespace tex2obj::verifier {

class Pairing {
public:
  /// Until kernels are paired, the candidate watches those that are named as
  /// the original's watched ones.
  void guessKernels(const Run &Original);

  /// Which runs watched other kernels than they must, and so must be repeated.
  struct Repeat {
    bool Original = false, Candidate = false;
  };
  /// A kernel must be watched if it, or one that stands for it, reads a
  /// reference.
  Repeat pairKernels(const Run &Original, const Run &Candidate, bool WatchAll);
  /// Takes runs that watched the right kernels, and were not renamed.
  void pairRegions(const Run &Original, const Run &Candidate);

  /// \p Orders, which are in the original's terms, in those of \p Build.
  Plan planFor(Side Build, Plan Orders) const;
  /// Sets each kernel's role, and gives regions the original's names.
  void rename(Side Build, Run &Result) const;

private:
  struct Kernels {
    /// As in Plan::Kernels.
    std::set<std::string> Watched;
    /// By symbol.
    std::map<std::string, std::string> Roles;
  };
  const Kernels &kernelsOf(Side Build) const {
    return Build == Side::Original ? OfOriginal : OfCandidate;
  }

  Kernels OfOriginal, OfCandidate;
  /// For each process, by the candidate's name for a region.
  std::vector<std::map<std::string, std::string>> RegionNames;
};

} // namespace tex2obj::verifier

#endif
