#include "tool/verify/common/Process.h"
#include "tool/verify/common/Records.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <chrono>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace tex2obj::verifier {

static std::vector<char *> nullTerminated(std::vector<std::string> &Strings) {
  std::vector<char *> Pointers;
  Pointers.reserve(Strings.size() + 1);
  for (std::string &Each : Strings)
    Pointers.push_back(Each.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

/// LLVM's ExecuteNoWait offers neither a working folder nor a process group.
static Expected<pid_t> spawn(const Command &What) {
  std::vector<std::string> Arguments = What.Arguments, Environment;
  for (char **Entry = environ; *Entry; ++Entry)
    if (!What.Environment.contains(StringRef(*Entry).split('=').first.str()))
      Environment.emplace_back(*Entry);
  for (const auto &[Name, Value] : What.Environment)
    Environment.push_back(Name + "=" + Value);

  posix_spawn_file_actions_t Actions;
  posix_spawnattr_t Attributes;
  posix_spawn_file_actions_init(&Actions);
  posix_spawnattr_init(&Attributes);
  scope_exit Release([&] {
    posix_spawn_file_actions_destroy(&Actions);
    posix_spawnattr_destroy(&Attributes);
  });
  posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  for (auto [Stream, Path] : {std::pair(STDOUT_FILENO, &What.Output),
                              std::pair(STDERR_FILENO, &What.Errors)})
    if (!Path->empty())
      posix_spawn_file_actions_addopen(&Actions, Stream, Path->c_str(),
                                       O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (!What.Folder.empty())
    posix_spawn_file_actions_addchdir_np(&Actions, What.Folder.c_str());
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  pid_t Child = 0;
  if (int Failure = posix_spawnp(&Child, Arguments[0].c_str(), &Actions,
                                 &Attributes, nullTerminated(Arguments).data(),
                                 nullTerminated(Environment).data()))
    return createStringError("cannot run " + Arguments[0] + ": " +
                             std::generic_category().message(Failure));
  return Child;
}

/// Waits without reaping, so that the group's number stays ours.
static bool endsWithin(pid_t Child, std::chrono::seconds Limit,
                       function_ref<bool()> GiveUp) {
  auto Deadline = std::chrono::steady_clock::now() + Limit;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    siginfo_t Info{};
    if (waitid(P_PID, Child, &Info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        Info.si_pid == Child)
      return true;
    if (GiveUp() || std::chrono::steady_clock::now() > Deadline)
      return false;
  }
}

Expected<int> Scratch::run(const Command &What) const {
  Expected<pid_t> Child = spawn(What);
  if (!Child)
    return Child.takeError();
  std::chrono::seconds Limit(What.TimeoutSeconds ? What.TimeoutSeconds
                                                 : UINT32_MAX);
  bool Ended =
      endsWithin(*Child, Limit, [&] { return errorToBool(Signals.check()); });
  if (!Ended) {
    kill(-*Child, SIGTERM);
    endsWithin(*Child, std::chrono::seconds(5), [] { return false; });
  }
  kill(-*Child, SIGKILL);
  int Status = 0;
  if (waitpid(*Child, &Status, 0) < 0)
    return errorCodeToError(errnoAsErrorCode());
  if (Error Interrupted = Signals.check())
    return Interrupted;
  if (!Ended)
    return TimedOut;
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
}

std::string searchPath(std::vector<std::string> Folders, const char *Variable) {
  if (const char *Rest = getenv(Variable); Rest && *Rest)
    Folders.emplace_back(Rest);
  return join(Folders, ":");
}

std::string logTail(const Twine &Path, size_t MaxLines) {
  constexpr size_t MaxBytes = 8 << 10;
  auto Log = mapFile(Path);
  if (!Log)
    return toString(Log.takeError());
  StringRef Text = (*Log)->getBuffer().rtrim();
  StringRef Tail = Text.take_back(MaxBytes);
  if (Tail.size() < Text.size())
    Tail = Tail.substr(Tail.find('\n') + 1);
  for (size_t Lines = Tail.count('\n') + 1; Lines > MaxLines; --Lines)
    Tail = Tail.split('\n').second;
  return (Tail.size() < Text.size() ? "[...]\n" : "") + Tail.str();
}

Error Scratch::copyTree(const std::string &From, const std::string &To) const {
  Expected<int> Status =
      run({{"cp", "-RPT", "--preserve=mode,timestamps,links", "--", From, To}});
  if (Status && *Status != 0)
    return createStringError("cannot copy " + From + " to " + To);
  return Status.takeError();
}

Expected<std::unique_ptr<Scratch>> Scratch::create() {
  std::unique_ptr<Scratch> Result(new Scratch);
  SmallString<128> Path, Real;
  std::error_code Failure =
      sys::fs::createUniqueDirectory("tex2obj-verify", Path);
  if (!Failure)
    Failure = sys::fs::setPermissions(Path, sys::fs::owner_all);
  if (!Failure)
    Failure = sys::fs::real_path(Path, Real);
  if (Failure)
    return createFileError(Path, Failure);
  Result->Path = Real.str();
  return Result;
}

Scratch::~Scratch() {
  if (!Path.empty())
    std::ignore = sys::fs::remove_directories(Path);
}

} // namespace tex2obj::verifier
