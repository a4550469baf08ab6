// What a pack holds, and the options that it was made with.

#ifndef TEX2OBJ_VERIFY_COMMON_SETTINGS_H
#define TEX2OBJ_VERIFY_COMMON_SETTINGS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <map>
#include <set>
#include <vector>

namespace tex2obj::verifier {

/// The libraries that go into a traced program, in libexec and in a pack.
constexpr llvm::StringRef TracerName = "libtex2obj-tracer.so";
constexpr llvm::StringRef ShimName = "libtex2obj-shim.so";

/// The three builds. The first two use the legacy toolkit, unless
/// Settings::AcrossToolkits.
enum class Side { Original, Migrated, Current };

/// The build's folder in a pack.
llvm::StringRef folderOf(Side Build);

/// The source lines on which `__LINE__` is expanded: for each number, a hash of
/// the text of each line that has it.
using LineSites = std::map<uint64_t, std::set<uint64_t>>;

/// What the half that builds tells the half that runs, in a pack's file
/// `settings`.
struct Settings {
  std::string RunCommand;
  /// The migrated tree is the user's, and may launch and allocate otherwise.
  bool IsPort = false;
  /// Side::Migrated was built with the current toolkit.
  bool AcrossToolkits = false;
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
  /// In the files that differ between the trees.
  LineSites OriginalLines, MigratedLines;
  /// For the kernels that the original compiles as it runs.
  std::string LegacyToolkit;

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
