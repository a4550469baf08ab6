#include "tool/parse/Crashes.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <csignal>
#include <vector>

namespace tex2obj {

CrashHandlers::CrashHandlers() {
  llvm::CrashRecoveryContext::Enable();
  // LLVM's handler would run on the very stack that overflowed.
  struct sigaction Handler{};
  sigaction(SIGSEGV, nullptr, &Handler);
  Handler.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &Handler, nullptr);
}

CrashHandlers::~CrashHandlers() { llvm::CrashRecoveryContext::Disable(); }

bool survives(llvm::function_ref<void()> Work) {
  std::vector<char> Spare(size_t{128} << 10);
  stack_t Own{}, Earlier{};
  Own.ss_sp = Spare.data();
  Own.ss_size = Spare.size();
  sigaltstack(&Own, &Earlier);
  const bool Survived = llvm::CrashRecoveryContext().RunSafely(Work);
  sigaltstack(&Earlier, nullptr);
  return Survived;
}

void abandon() { llvm::CrashRecoveryContext::GetCurrent()->HandleExit(1); }

} // namespace tex2obj
