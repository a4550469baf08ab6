// Keeps a crash of Clang on one unit from ending the run.

#ifndef TEX2OBJ_PARSE_CRASHES_H
#define TEX2OBJ_PARSE_CRASHES_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tex2obj {

/// While one exists, survives() can catch crashes.
class CrashHandlers {
public:
  CrashHandlers();
  ~CrashHandlers();
  CrashHandlers(const CrashHandlers &) = delete;
  CrashHandlers &operator=(const CrashHandlers &) = delete;
};

/// Runs \p Work. False if it crashed or overflowed the stack; what it owned is
/// then leaked.
bool survives(llvm::function_ref<void()> Work);

/// Leaves the work that survives() is running, as a crash would.
[[noreturn]] void abandon();

} // namespace tex2obj

#endif
