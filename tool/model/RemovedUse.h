// What a parse says of the names in Removals.def.

#ifndef TEX2OBJ_MODEL_REMOVEDUSE_H
#define TEX2OBJ_MODEL_REMOVEDUSE_H

#include "tool/model/Anchor.h"
#include <optional>

namespace tex2obj {

/// A local whose every value comes from a device that is named right there:
///
///   cudaDeviceProp properties;
///   cudaGetDeviceProperties(&properties, device);
struct KnownProperties {
  std::string Name;
  Span DeclarationEnd;
  /// The end of each statement that fills it, with the device's text.
  std::vector<std::pair<Span, std::string>> Fills;
};

/// `saturate(x)` or `properties.clockRate`, in one instantiation.
struct RemovedUse {
  enum class Meaning { Cudas, ProjectsOwn, Unknown };

  Anchor Name;
  Meaning Means = Meaning::Unknown;
  /// `mulhi(a, b)`, where either is unsigned.
  bool HasUnsignedArgument = false;
  /// For a property that host code only reads: the start of its object, in the
  /// text that holds the `.` or `->`.
  Anchor Object, Access;
  std::optional<KnownProperties> Known;
};

} // namespace tex2obj

#endif
