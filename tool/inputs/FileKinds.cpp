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
                       ".txx", ".tcu", ".impl",  ".def",   ".cuda"},
                      extension(Path).lower());
}

bool isBuildFile(StringRef Path) {
  std::string Name = filename(Path).lower();
  return StringRef(Name).starts_with("makefile") ||
         is_contained({"gnumakefile", "cmakelists.txt", "configure.ac",
                       "configure.in", "meson.build", "sconstruct",
                       "sconscript", "setup.py", "make.config", "make.inc",
                       "configure", "manifest.in"},
                      Name) ||
         is_contained({".mk", ".mak", ".make", ".cmake", ".vcxproj", ".vcproj",
                       ".props", ".pro", ".pri", ".bazel", ".bzl", ".m4", ".sh",
                       ".bat"},
                      extension(Name));
}

std::optional<OtherSource::Category> otherSourceKind(StringRef Path) {
  const std::string Extension = extension(Path).lower();
  const StringRef Stem = sys::path::stem(Path);
  const bool IsForTemplateEngine =
      is_contained({".tmpl", ".template", ".tpl", ".templ", ".j2", ".jinja",
                    ".jinja2", ".mako", ".erb", ".mustache", ".tt"},
                   Extension);
  if (IsForTemplateEngine && !sys::path::has_extension(Stem))
    return OtherSource::Template;
  if (IsForTemplateEngine ||
      is_contained({".in", ".cmake", ".cmakein", ".m4", ".src"}, Extension))
    return isSourceOrHeader(Stem) ? OtherSource::Template
                                  : otherSourceKind(Stem);
  return StringSwitch<std::optional<OtherSource::Category>>(Extension)
      .Cases({".py",    ".pyx",    ".pxi", ".ipynb", ".m",  ".java", ".kt",
              ".scala", ".groovy", ".clj", ".cs",    ".fs", ".vb",   ".jl",
              ".lua",   ".go",     ".rs",  ".hs",    ".r",  ".rb"},
             OtherSource::Script)
      .Cases({".cuin", ".kernel"}, OtherSource::Template)
      .Cases({".cuf", ".f", ".f90", ".f95", ".f03", ".f08"},
             OtherSource::Fortran)
      .Cases({".cl", ".ocl", ".clh", ".clcpp", ".metal", ".ispc", ".hlsl",
              ".glsl"},
             OtherSource::OtherDevice)
      .Default(std::nullopt);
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
