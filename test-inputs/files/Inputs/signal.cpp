// Preloaded: once the file $ONCE_EXISTS is there, the next fsync sends $SIGNAL to the process.
#include <csignal>
#include <cstdlib>
#include <unistd.h>

extern "C" int fsync(int) {
  if (access(getenv("ONCE_EXISTS"), F_OK) == 0)
    kill(getpid(), atoi(getenv("SIGNAL")));
  return 0;
}
