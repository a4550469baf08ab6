#ifndef TEX2OBJ_PARSE_PRELUDE_H
#define TEX2OBJ_PARSE_PRELUDE_H

#include "tool/scan/Units.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace tex2obj {

/// What is parsed once for a whole run: CUDA's headers with the removed API,
/// and on top of them the library headers that the project includes.
class Prelude {
public:
  /// Each layer holds those before it.
  enum Layer { Cuda, Standard, Thrust };

  /// \p Expected are the units that will probably be parsed.
  static llvm::Expected<std::unique_ptr<Prelude>>
  create(const Toolkit &Kit, llvm::ArrayRef<const Unit *> Expected,
         bool Shortcuts);
  ~Prelude();

  Layer bestLayerFor(const Unit &Parsed) const;
  /// Settings for one parse, with no input yet. Builds the layer on first use.
  std::shared_ptr<clang::CompilerInvocation> invocation(Layer Base);
  /// The real files, with the prelude's own headers beside them.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files() const {
    return Files;
  }
  unsigned toolkitVersion() const { return Version; }

private:
  Prelude() = default;
  llvm::Error precompile(Layer Which);
  std::string pathOf(Layer Which) const;

  std::shared_ptr<clang::CompilerInvocation> Settings;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  llvm::SmallString<128> Folder;
  unsigned Version = 0;
  std::array<std::string, 3> Texts;
  std::array<std::once_flag, 3> Built;
  std::array<bool, 3> Usable{};
};

} // namespace tex2obj

#endif
