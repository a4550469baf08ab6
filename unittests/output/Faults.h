#ifndef TEX2OBJ_UNITTESTS_OUTPUT_FAULTS_H
#define TEX2OBJ_UNITTESTS_OUTPUT_FAULTS_H

#include "llvm/Support/Error.h"
#include <functional>
#include <sys/types.h>

namespace tex2obj {

/// A call of the C library that changes the disk or waits for it. The test
/// program defines these calls itself, and splits each write in two.
struct Step {
  /// From 0.
  unsigned Number;
  bool NeedsRoom;
  bool WritesData;
};

/// Runs before each step. Returns the errno to fail it with, or 0.
using Fault = std::function<int(const Step &)>;

struct Outcome {
  /// The signal that ended the process; 0 if the work returned.
  int Signal = 0;
  /// The work's error; empty for success.
  std::string Message;
};

/// Does \p Work in a child process.
class Child {
public:
  explicit Child(const std::function<llvm::Error()> &Work,
                 const Fault &Inject = nullptr);
  Outcome wait() const;
  pid_t id() const { return Id; }

private:
  pid_t Id;
  int MessagePipe;
};

/// How many steps \p Work takes, in this process, when nothing goes wrong.
unsigned countSteps(const std::function<llvm::Error()> &Work);

Fault signalAt(unsigned Number, int Signal);
Fault errorAt(unsigned Number, int Code);
/// From that step on, nothing that needs room succeeds.
Fault diskFullFrom(unsigned Number);

} // namespace tex2obj

#endif
