// Runs builds and programs so that no process or file outlives the verifier.

#ifndef TEX2OBJ_VERIFY_COMMON_PROCESS_H
#define TEX2OBJ_VERIFY_COMMON_PROCESS_H

#include "tool/output/HeldSignals.h"
#include <map>
#include <vector>

namespace tex2obj::verifier {

struct Command {
  /// The first is looked up on this process's PATH.
  std::vector<std::string> Arguments;
  /// Empty for the current folder.
  std::string Folder;
  /// Set on top of this process's environment.
  std::map<std::string, std::string> Environment;
  /// Files to append to, which may be the same; empty for this process's own.
  std::string Output, Errors;
  /// 0 for no limit.
  uint64_t TimeoutSeconds = 0;
};

constexpr int TimedOut = -1;

/// \p Folders, then the value of \p Variable, as a search path.
std::string searchPath(std::vector<std::string> Folders, const char *Variable);

/// The end of a log, as much as suits a message.
std::string logTail(const llvm::Twine &Path, size_t MaxLines = SIZE_MAX);

/// A temporary folder, and the commands that work in it. A signal to stop ends
/// the commands, and takes effect once the folder is removed.
class Scratch {
public:
  static llvm::Expected<std::unique_ptr<Scratch>> create();
  ~Scratch();

  const std::string &path() const { return Path; }

  /// Runs \p What with no input, and ends whatever it leaves running. Returns
  /// its exit status as a shell would, so 128 + N for signal N, or TimedOut.
  llvm::Expected<int> run(const Command &What) const;

  /// Keeps modification times, by which `make` knows that it need not build.
  llvm::Error copyTree(const std::string &From, const std::string &To) const;

private:
  Scratch() = default;

  HeldSignals Signals;
  std::string Path;
};

} // namespace tex2obj::verifier

#endif
