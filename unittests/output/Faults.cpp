// A fortified build would define open() inline.
#undef _FORTIFY_SOURCE

#include "unittests/output/Faults.h"
#include <csignal>
#include <cstdarg>
#include <dlfcn.h>
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tex2obj {
namespace {

struct Injection {
  Fault Inject;
  unsigned Steps = 0;
};

/// The C library's functions take no context.
Injection &injection() {
  static Injection Current;
  return Current;
}

bool fails(bool NeedsRoom, bool WritesData = false) {
  Injection &Current = injection();
  // What the fault itself does to the disk is no step.
  Fault Inject = std::exchange(Current.Inject, nullptr);
  int Code = Inject ? Inject({Current.Steps++, NeedsRoom, WritesData}) : 0;
  Current.Inject = std::move(Inject);
  errno = Code;
  return Code != 0;
}

template <typename Function> Function *original(Function &, const char *Name) {
  return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, Name));
}

} // namespace

Child::Child(const std::function<llvm::Error()> &Work, const Fault &Inject) {
  int Ends[2];
  EXPECT_EQ(pipe(Ends), 0);
  Id = fork();
  if (Id == 0) {
    // A shell's background jobs start with some of these ignored.
    for (int Signal : {SIGHUP, SIGINT, SIGTERM})
      std::signal(Signal, SIG_DFL);
    injection() = {Inject};
    std::string Message = toString(Work());
    _exit(write(Ends[1], Message.data(), Message.size()) < 0);
  }
  close(Ends[1]);
  MessagePipe = Ends[0];
}

Outcome Child::wait() const {
  int Status = 0;
  EXPECT_EQ(waitpid(Id, &Status, 0), Id);
  std::string Message(PIPE_BUF, '\0');
  Message.resize(read(MessagePipe, Message.data(), Message.size()));
  close(MessagePipe);
  return {WIFSIGNALED(Status) ? WTERMSIG(Status) : 0, Message};
}

unsigned countSteps(const std::function<llvm::Error()> &Work) {
  injection() = {[](const Step &) { return 0; }};
  EXPECT_EQ(toString(Work()), "");
  return std::exchange(injection(), {}).Steps;
}

Fault signalAt(unsigned Number, int Signal) {
  return [=](const Step &Next) {
    return Next.Number == Number ? kill(getpid(), Signal) : 0;
  };
}

Fault errorAt(unsigned Number, int Code) {
  return [=](const Step &Next) { return Next.Number == Number ? Code : 0; };
}

Fault diskFullFrom(unsigned Number) {
  return [=](const Step &Next) {
    return Next.Number >= Number && Next.NeedsRoom ? ENOSPC : 0;
  };
}

} // namespace tex2obj

using tex2obj::fails;
using tex2obj::original;

extern "C" {

int open(const char *Path, int Flags, ...) {
  if (!(Flags & O_CREAT))
    return original(open, "open")(Path, Flags);
  va_list Rest;
  va_start(Rest, Flags);
  mode_t Mode = va_arg(Rest, mode_t);
  va_end(Rest);
  return fails(true) ? -1 : original(open, "open")(Path, Flags, Mode);
}

int mkdir(const char *Path, mode_t Mode) noexcept {
  return fails(true) ? -1 : original(mkdir, "mkdir")(Path, Mode);
}

int remove(const char *Path) noexcept {
  return fails(false) ? -1 : original(remove, "remove")(Path);
}

ssize_t pwrite(int File, const void *Bytes, size_t Count, off_t Offset) {
  if (tex2obj::injection().Inject && Offset == 0)
    Count = (Count + 1) / 2;
  struct stat Status;
  fstat(File, &Status);
  return fails(Offset + static_cast<off_t>(Count) > Status.st_size, true)
             ? -1
             : original(pwrite, "pwrite")(File, Bytes, Count, Offset);
}

int ftruncate(int File, off_t Size) noexcept {
  return fails(false) ? -1 : original(ftruncate, "ftruncate")(File, Size);
}

// Only a loss of power could tell this from the real one, which is slow.
int fsync(int) { return fails(false) ? -1 : 0; }
}
