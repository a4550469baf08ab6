// Keeps an interrupt from leaving a tree half written.

#ifndef TEX2OBJ_OUTPUT_HELDSIGNALS_H
#define TEX2OBJ_OUTPUT_HELDSIGNALS_H

#include "llvm/Support/Error.h"
#include <csignal>

namespace tex2obj {

/// Holds back the signals that ask a program to stop, and lets them take effect
/// when it goes out of scope.
class HeldSignals {
public:
  HeldSignals();
  HeldSignals(const HeldSignals &) = delete;
  HeldSignals &operator=(const HeldSignals &) = delete;
  ~HeldSignals();

  /// Fails if one has arrived.
  llvm::Error check() const;

private:
  sigset_t Held, Previous;
  struct sigaction PreviousSizeAction;
};

} // namespace tex2obj

#endif
