// What the runner tells the shim, a small library that the loader puts into
// every process of a run. It needs only the C library.
#ifndef TEX2OBJ_VERIFY_COMMON_SHIM_H
#define TEX2OBJ_VERIFY_COMMON_SHIM_H

#include <stdint.h>

namespace tex2obj::verifier {

/// Folders, as in LD_LIBRARY_PATH, that are searched before the system's. A
/// command that sets LD_LIBRARY_PATH for itself leaves them in force.
constexpr const char *LibraryPathVariable = "TEX2OBJ_LIBRARY_PATH";

/// Names a file that holds a SharedClock.
constexpr const char *ClockVariable = "TEX2OBJ_CLOCK";

/// What `time()` returns in every process of every run. The first process to
/// make its Nth call reads the real clock, counted from its first call, and all
/// others get the same at their Nth. So seeds agree, and so do loops that run
/// for a given time.
struct SharedClock {
  static constexpr uint64_t MaxSeconds = 1 << 17;

  int64_t Start;
  /// How many calls have a value, and how many seconds those reach.
  uint64_t Calls, Seconds;
  /// The number of the first call that is more than N seconds from the start.
  uint64_t FirstCallAfter[MaxSeconds];
};

} // namespace tex2obj::verifier

#endif
