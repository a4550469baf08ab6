// Tells a holder which values its sampler fields may be given while an array is
// bound, so that the bind can make their objects while the array still exists:
//
//   static tex2obj::Texture<float, 2> image(
//       {{tex2obj::Late::filterMode, cudaFilterModeLinear}});

#ifndef TEX2OBJ_RULES_LATEVALUES_H
#define TEX2OBJ_RULES_LATEVALUES_H

#include "tool/edit/Layout.h"

namespace tex2obj {

class LateValues {
public:
  /// Adds what one write can select. \p Axis is the index of `addressMode`.
  /// With no \p Axis any may be meant, and with no \p Constant any value; but
  /// a computed number, such as a mipmap bias, cannot be foreseen.
  void add(llvm::StringRef Field, std::optional<unsigned> Axis,
           std::optional<double> Constant);
  bool empty() const { return Values.empty(); }
  /// Hands them to the constructor of the holder whose declarator's name ends
  /// at \p NameEnd.
  Placed spellAt(const SourceTree &Tree, Site NameEnd) const;

private:
  /// Enumerators of tex2obj::Late, each with a value as C++.
  std::set<std::pair<std::string, std::string>> Values;
};

} // namespace tex2obj

#endif
