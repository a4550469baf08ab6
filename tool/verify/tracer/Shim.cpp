// The loader takes this library twice: from LD_PRELOAD for `time`, and from
// LD_AUDIT for its search. common/Shim.h has the contract.
#include "tool/verify/common/Shim.h"
#include <algorithm>
#include <atomic>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace tex2obj::verifier;

static SharedClock *Clock;

[[gnu::constructor]] static void mapClock() {
  const char *Path = getenv(ClockVariable);
  int File = Path ? open(Path, O_RDWR | O_CLOEXEC) : -1;
  if (File < 0)
    return;
  void *Address =
      mmap(nullptr, sizeof *Clock, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
  close(File);
  if (Address != MAP_FAILED)
    Clock = static_cast<SharedClock *>(Address);
}

static int64_t nanoseconds(clockid_t Which) {
  timespec Now{};
  clock_gettime(Which, &Now);
  return Now.tv_sec * 1'000'000'000 + Now.tv_nsec;
}

/// The driver's calls, and CUPTI's, are not the same in every run.
static bool isDriverCode(const void *Address) {
  Dl_info Where{};
  return dladdr(Address, &Where) && Where.dli_fname &&
         (strstr(Where.dli_fname, "/libcuda.so") ||
          strstr(Where.dli_fname, "/libcupti.so") ||
          strstr(Where.dli_fname, "/libnvidia-"));
}

static time_t sharedTime() {
  static std::atomic<uint64_t> CallCount;
  static std::atomic<int64_t> FirstCallAt;
  int64_t Now = nanoseconds(CLOCK_MONOTONIC), Unset = 0;
  FirstCallAt.compare_exchange_strong(Unset, Now);
  uint64_t Call = ++CallCount;
  std::atomic_ref Calls(Clock->Calls), Seconds(Clock->Seconds);
  if (Call > Calls) {
    uint64_t Elapsed = std::clamp<int64_t>((Now - FirstCallAt) / 1'000'000'000,
                                           0, SharedClock::MaxSeconds);
    for (uint64_t Second = Seconds; Second < Elapsed; Seconds = ++Second)
      Clock->FirstCallAfter[Second] = Call;
    Calls = Call;
  }
  const uint64_t *Ticks = Clock->FirstCallAfter;
  return Clock->Start +
         (std::upper_bound(Ticks, Ticks + Seconds.load(), Call) - Ticks);
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

time_t time(time_t *Result) noexcept {
  time_t Now = Clock && !isDriverCode(__builtin_return_address(0))
                   ? sharedTime()
                   : nanoseconds(CLOCK_REALTIME) / 1'000'000'000;
  if (Result)
    *Result = Now;
  return Now;
}

unsigned la_version(unsigned Version) { return Version; }

char *la_objsearch(const char *Name, uintptr_t *, unsigned Stage) {
  static char Found[PATH_MAX];
  const char *Folders = getenv(LibraryPathVariable), *File = strrchr(Name, '/');
  if (Folders && File && (Stage & (LA_SER_CONFIG | LA_SER_DEFAULT)))
    while (*Folders) {
      int Length = strcspn(Folders, ":");
      snprintf(Found, sizeof Found, "%.*s%s", Length, Folders, File);
      if (access(Found, R_OK) == 0)
        return Found;
      Folders += Length + (Folders[Length] == ':');
    }
  return const_cast<char *>(Name);
}
}
// NOLINTEND(readability-identifier-naming)
