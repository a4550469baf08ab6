// How the rules name a texture's holder, handle and type at a given place.

#ifndef TEX2OBJ_RULES_SPELLING_H
#define TEX2OBJ_RULES_SPELLING_H

#include "rules/Rule.h"

namespace tex2obj {

/// A texture, as seen from one token of one parse.
struct Spelling {
  const Plan &Planned;
  ReferenceId Id;
  unsigned Parse;
  const Anchor &At;

  /// Its name with \p Suffix; in a macro, made from the macro's parameters.
  std::string name(llvm::StringRef Suffix = "") const;
  /// The name of its handle inside \p Within.
  std::string handleIn(const SignatureClass &Within) const;
  /// The expression that gets the handle now from \p Holder, or from the holder
  /// by its full name.
  std::string take(llvm::StringRef Holder = "") const;
  /// The expression that gives a launch its handle.
  std::string launchArgument(const LaunchArgument &From) const;
  std::string handleType() const;
  std::string objectType() const;
  /// What handleType() is in the text that is written.
  std::string realHandleType() const;
};

/// What the name of a texture's device-side variable ends with.
constexpr llvm::StringRef VariableSuffix = "_object";

/// The support header's macro that adds a suffix to a name that a macro makes.
constexpr llvm::StringRef PasteMacro = "TEX2OBJ_PASTE";

/// \p Stem and \p Suffix, joined in the stem's own manner.
std::string withSuffix(llvm::StringRef Stem, llvm::StringRef CamelSuffix);

/// Gives each statement that needs a new local its own name for it.
class LocalNames {
public:
  std::string make(const SourceFile &File, Site Statement,
                   const std::string &Wanted);

private:
  std::map<std::pair<FileId, std::string>, std::vector<Site>> Taken;
};

} // namespace tex2obj

#endif
