// The default style: a reference becomes a holder of the support header's.
//
//   texture<float, 2> image;  ->  tex2obj::Texture<float, 2> image;

#include "rules/HostStyle.h"

namespace tex2obj {
namespace {

class HolderStyle : public HostStyle {
  std::string handleOf(const std::string &Variable,
                       bool IsTyped) const override {
    return Variable + (IsTyped ? ".handle()" : ".object()");
  }

  void write(EditSet &Edits, const HostUsesByOwner &Owners) const override {
    for (const auto &[OwnedBy, Uses] : Owners)
      for (const Ref<TypeUse> &Use : Uses.Types)
        Edits.add(
            {Use->Name.SpellingLoc, "tex2obj::" + Use->Type->Replacement.str()},
            OwnedBy, Use.Parse, Use->Name, Remedy::Refuse);
    writeHolderCalls(Edits, Owners);
    writeHolderSamplers(Edits, Owners);
  }
};

} // namespace

const HostStyle &holderStyle() {
  static const HolderStyle Style;
  return Style;
}

} // namespace tex2obj
