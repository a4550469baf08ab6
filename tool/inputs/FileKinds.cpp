#include "tool/inputs/FileKinds.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using llvm::sys::path::extension;
using llvm::sys::path::filename;

namespace tex2obj {

std::optional<Language> languageOfSource(StringRef Path) {
  if (extension(Path) == ".c")
    return Language::C;
  return StringSwitch<std::optional<Language>>(extension(Path))
      .CaseLower(".cu", Language::Cuda)
      .CasesLower({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"}, Language::Cxx)
      .Default(std::nullopt);
}

bool isSourceOrHeader(StringRef Path) {
  return languageOfSource(Path) ||
         is_contained({".h",   ".hh",  ".hp",    ".hpp",   ".hxx", ".h++",
                       ".cuh", ".hcu", ".cuhpp", ".cuinc", ".hu",  ".inl",
                       ".inc", ".ipp", ".icc",   ".ixx",   ".tcc", ".tpp",
                       ".txx", ".tcu", ".impl",  ".def"},
                      extension(Path).lower());
}

bool isBuildFile(StringRef Path) {
  std::string Name = filename(Path).lower();
  return StringRef(Name).starts_with("makefile") ||
         is_contained({"gnumakefile", "cmakelists.txt", "configure.ac",
                       "configure.in", "meson.build", "sconstruct",
                       "sconscript", "setup.py", "make.config", "make.inc"},
                      Name) ||
         is_contained({".mk", ".mak", ".make", ".cmake", ".vcxproj", ".vcproj",
                       ".props", ".pro", ".pri", ".bazel", ".bzl"},
                      extension(Name));
}

bool isScript(StringRef Path) {
  return is_contained({".py", ".pyx", ".m", ".java", ".scala", ".cs", ".fs",
                       ".jl", ".lua", ".go", ".rs", ".hs"},
                      extension(Path).lower());
}

bool isCMakeBuildFolder(StringRef Folder) {
  return sys::fs::exists(Folder + "/CMakeCache.txt") &&
         !sys::fs::exists(Folder + "/CMakeLists.txt");
}

bool isByproduct(StringRef Path) {
  StringRef Name = filename(Path);
  return Name.starts_with("._") || Name.starts_with("tmpxft_") ||
         Name.contains(".cudafe1.") || Name.contains(".cudafe2.") ||
         Name.ends_with(".fatbin.c") || Name.ends_with("_dlink.reg.c");
}

} // namespace tex2obj
