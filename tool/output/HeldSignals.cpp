#include "tool/output/HeldSignals.h"

using namespace llvm;

namespace tex2obj {
namespace {
constexpr int StopSignals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
} // namespace

HeldSignals::HeldSignals() {
  pthread_sigmask(SIG_BLOCK, nullptr, &Previous);
  sigemptyset(&Held);
  for (int Signal : StopSignals) {
    // Under nohup, for one, the signal is not meant to stop us.
    struct sigaction Action;
    sigaction(Signal, nullptr, &Action);
    if (Action.sa_handler != SIG_IGN && !sigismember(&Previous, Signal))
      sigaddset(&Held, Signal);
  }
  pthread_sigmask(SIG_BLOCK, &Held, nullptr);

  // A write past `ulimit -f` then fails as any other does.
  struct sigaction Ignore = {};
  Ignore.sa_handler = SIG_IGN;
  sigaction(SIGXFSZ, &Ignore, &PreviousSizeAction);
}

HeldSignals::~HeldSignals() {
  sigaction(SIGXFSZ, &PreviousSizeAction, nullptr);
  pthread_sigmask(SIG_SETMASK, &Previous, nullptr);
}

Error HeldSignals::check() const {
  sigset_t Pending;
  sigpending(&Pending);
  for (int Signal : StopSignals)
    if (sigismember(&Held, Signal) && sigismember(&Pending, Signal))
      return createStringError("interrupted");
  return Error::success();
}

} // namespace tex2obj
