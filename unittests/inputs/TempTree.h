#ifndef TEX2OBJ_UNITTESTS_INPUTS_TEMPTREE_H
#define TEX2OBJ_UNITTESTS_INPUTS_TEMPTREE_H

#include "llvm/Support/Error.h"
#include <gmock/gmock.h>
#include <map>

namespace tex2obj {

/// Runs each test in a new, empty current folder.
class TempTree : public testing::Test {
protected:
  TempTree();
  ~TempTree() override;

  std::string path(llvm::StringRef Name) const;
  /// \p Paths without the folder that path() adds.
  std::vector<std::string> names(const std::vector<std::string> &Paths) const;

  /// Creates the folders on the way.
  static void write(const std::string &Name, llvm::StringRef Bytes = "");
  static std::string read(const std::string &Name);
  /// The bytes of each file, the text of each link and the name of each folder.
  static std::map<std::string, std::string> snapshot(const std::string &Folder);
  /// Expects \p Script to succeed. Its git has a name and no other settings.
  static void shell(const std::string &Script);
  static void writeToolkit(const std::string &IncludeDir, unsigned Version);

  std::string Top;

private:
  std::string PreviousFolder;
};

/// The message; empty for success.
inline std::string failure(llvm::Error Result) {
  return llvm::toString(std::move(Result));
}
template <typename T> std::string failure(llvm::Expected<T> Result) {
  return failure(Result.takeError());
}

/// Fails the test, and gives an empty value, if \p Result is an error.
template <typename T> T valueOf(llvm::Expected<T> Result) {
  if (Result)
    return std::move(*Result);
  ADD_FAILURE() << failure(Result.takeError());
  return T();
}

} // namespace tex2obj

#endif
