#ifndef TEX2OBJ_VERIFY_COMMON_SETTINGS_H
#define TEX2OBJ_VERIFY_COMMON_SETTINGS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <vector>

namespace tex2obj::verifier {

/// The tracer's file, in libexec and in a pack.
constexpr llvm::StringRef TracerName = "libtex2obj-tracer.so";

/// The three builds. The first two use the legacy toolkit.
enum class Side { Original, Migrated, Current };

/// The build's folder in a pack.
llvm::StringRef folderOf(Side Build);

/// What the half that builds tells the half that runs, in a pack's file
/// `settings`.
struct Settings {
  std::string RunCommand;
  /// The kernels that reach a migrated reference.
  std::vector<std::string> Kernels;
  bool ReachedFromLibraryKernels = false;
  /// References that the migration refused.
  uint64_t ReferencesLeft = 0;
  /// Where the current toolkit was on the machine that built.
  std::string CurrentToolkit;
  /// Why there is no Side::Current; empty if there is one.
  std::string WhyNoCurrent;

  std::vector<std::string> Ignore;
  double Tolerance = 0;
  uint64_t TimeoutSeconds = 0;
  uint64_t Every = 0;
  bool Json = false;

  bool operator==(const Settings &) const = default;

  /// Sets one as the command line does, such as "tolerance" to "1e-6".
  llvm::Error set(llvm::StringRef Name, llvm::StringRef Value);
  /// Refuses values that make no sense.
  llvm::Error check() const;

  void write(llvm::raw_ostream &Out) const;
  static llvm::Expected<Settings> parse(llvm::MemoryBufferRef Text);
};

} // namespace tex2obj::verifier

#endif
