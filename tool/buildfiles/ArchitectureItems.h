// Finds the places where a build file names a GPU architecture.

#ifndef TEX2OBJ_BUILDFILES_ARCHITECTUREITEMS_H
#define TEX2OBJ_BUILDFILES_ARCHITECTUREITEMS_H

#include "tool/buildfiles/BuildFile.h"
#include "llvm/ADT/StringSet.h"

namespace tex2obj {

struct ArchitectureItem {
  enum Form {
    /// `-gencode arch=compute_30,code=sm_30`, or Visual Studio's
    /// `compute_30,sm_30`
    Clause,
    /// `sm_30` or `compute_30`
    Name,
    /// `30`, `3.0`, `3.0+PTX` or `30-real`
    Number,
  };

  Form Kind;
  llvm::StringRef Text;
  /// The "30" of each architecture that it names, as written.
  std::vector<llvm::StringRef> Numbers;
  /// What it makes, such as "sm_30" and "compute_30".
  std::vector<std::string> Targets;
};

/// "3.0" is 30.
unsigned architectureNumber(llvm::StringRef Written);

/// The variables whose numbers become architectures, as the SMS of
/// `$(foreach sm,$(SMS),-gencode arch=compute_$(sm),...)` does.
class ArchitectureVariables {
public:
  explicit ArchitectureVariables(const BuildFiles &Files);

  bool holdsNumbers(const BuildFile &File, llvm::StringRef Name) const;
  /// \p Name, and the variables that its value is made from in that file.
  llvm::StringSet<> sourcesOf(const BuildFile &File,
                              llvm::StringRef Name) const;

private:
  std::map<const BuildFile *, llvm::StringMap<std::vector<llvm::StringRef>>>
      Sources;
  std::map<const BuildFile *, llvm::StringSet<>> Local;
  /// Those with names that another file would know them by.
  llvm::StringSet<> Shared;
};

/// Each `sm_$(NAME)` and its like, with the name as its last group. That is
/// empty for a format's field or a concatenation.
std::vector<Match> findComputedArchitectures(const BuildFile &File);

/// In the order written.
std::vector<ArchitectureItem>
findArchitectures(const BuildFile &File,
                  const ArchitectureVariables &Variables);

} // namespace tex2obj

#endif
