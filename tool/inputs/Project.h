// Turns the command line into the files, flags and toolkit of a run.

#ifndef TEX2OBJ_INPUTS_PROJECT_H
#define TEX2OBJ_INPUTS_PROJECT_H

#include "tool/inputs/CompileFlags.h"

namespace tex2obj {

/// What the command line says about the input.
struct ProjectOptions {
  std::vector<std::string> Paths;
  /// Globs, matched against paths relative to the root and against names.
  std::vector<std::string> Excludes;
  /// The folder with compile_commands.json; empty for none.
  std::string BuildDir;
  std::string CudaPath;
  /// Spelled as for nvcc.
  std::vector<std::string> Flags;
};

struct Toolkit {
  std::string Root;
  /// The folder with cuda_runtime.h first, then CCCL's where it is separate.
  std::vector<std::string> IncludeDirs;
  /// As CUDART_VERSION, such as 11080.
  unsigned Version = 0;
};

/// A source that is not C, C++ or CUDA as it stands. It is never edited.
struct OtherSource {
  enum Category {
    /// In a language with bindings to the driver API, such as Python.
    Script,
    /// The build makes a source of it, as of `kernel.cu.in`.
    Template,
    Fortran,
    /// OpenCL, or another language that can #include a kernel's text.
    OtherDevice,
  };

  std::string Path;
  Category Kind = Script;
  /// Under PATH, and neither excluded nor ignored.
  bool IsReported = false;
};

/// Everything that a run reads. Paths are absolute, with links resolved.
struct Project {
  /// The deepest folder that holds every PATH.
  std::string Root;
  /// The C, C++ and CUDA sources and headers that may be edited, sorted.
  std::vector<std::string> Files;
  /// Sources and headers that are read but not edited: those under Root and
  /// outside PATH, behind links, excluded or ignored. Sorted.
  std::vector<std::string> ReadOnlyFiles;
  /// Makefiles, CMake files and the like under PATH, sorted.
  std::vector<std::string> BuildFiles;
  /// Sorted by path.
  std::vector<OtherSource> OtherSources;
  /// The compile database's distinct entries whose files exist, also those
  /// outside PATH, sorted by file.
  std::vector<CompileCommand> Commands;
  /// The command line's flags, for files that have no entry.
  CompileFlags Flags;
  Toolkit Cuda;
  /// The files and folders that the user named.
  std::vector<std::string> Paths;
  /// Sentences for the user about input that was left out.
  std::vector<std::string> Notes;
};

/// An error is the user's to fix: its message says how.
llvm::Expected<Project> loadProject(const ProjectOptions &Options);

/// Project::Root for \p Paths, found without listing anything.
llvm::Expected<std::string> findRoot(llvm::ArrayRef<std::string> Paths);

} // namespace tex2obj

#endif
