// Lets Clang parse legacy code with any toolkit's headers, and parses those
// once.

#ifndef TEX2OBJ_PARSE_PRELUDE_H
#define TEX2OBJ_PARSE_PRELUDE_H

#include "tool/parse/Precompiler.h"
#include "tool/scan/Units.h"

namespace tex2obj {

/// What is parsed once for a whole run: CUDA's headers with the removed API,
/// and on top of them the library headers that the project includes.
class Prelude {
public:
  /// Each layer holds those before it.
  enum Layer { Cuda, Standard, Thrust };

  /// \p Expected are the units that will probably be parsed.
  static llvm::Expected<std::unique_ptr<Prelude>>
  create(const Toolkit &Kit, const SourceTree &Tree,
         llvm::ArrayRef<const Unit *> Expected, bool Shortcuts);

  static Layer bestLayerFor(const Unit &Parsed);
  /// The best, unless a file of the unit is known to clash with it, as a
  /// project's own copy of CUB does. The first answer stands, so that a check
  /// reads what its parse did.
  Layer layerFor(const Unit &Parsed);
  void noteClash(FileId File, Layer With);
  /// For one parse. Builds the layer on first use.
  ParseSetup setupOn(Layer Base);
  unsigned toolkitVersion() const { return Version; }

private:
  Prelude() = default;

  unsigned Version = 0;
  std::array<std::string, 3> Texts;
  std::array<std::once_flag, 3> Built;
  std::array<ParseSetup, 3> Setups;
  std::mutex ClashesMutex;
  std::set<std::pair<FileId, Layer>> Clashes;
  std::map<const Unit *, Layer> Chosen;
};

} // namespace tex2obj

#endif
