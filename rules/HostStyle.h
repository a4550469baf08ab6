// How host code spells a migrated reference. Device code is the same in both
// styles, so no other rule needs to know which one a reference has.
//
//   holder:  image.bind(array);                 blur<<<1, 1>>>(image.object());
//   inline:  cudaCreateTextureObject(&image...  blur<<<1, 1>>>(image);

#ifndef TEX2OBJ_RULES_HOSTSTYLE_H
#define TEX2OBJ_RULES_HOSTSTYLE_H

#include "rules/Rule.h"

namespace tex2obj {

/// The host code that concerns one owner.
struct HostUses {
  /// The `texture` of each `texture<float> image;`.
  std::vector<Ref<TypeUse>> Types;
  std::vector<Ref<ApiCall>> Calls;
  std::vector<Ref<SamplerWrite>> Writes;
};
using HostUsesByOwner = std::map<Owner, HostUses>;

class HostStyle {
public:
  virtual ~HostStyle() = default;

  /// The expression that gives a launch the handle of the host's \p Variable.
  virtual std::string handleOf(const std::string &Variable,
                               bool IsTyped) const = 0;
  /// Rewrites the declarations, binds and sampler writes of this style's
  /// owners.
  virtual void write(EditSet &Edits, const HostUsesByOwner &Owners) const = 0;
};

const HostStyle &holderStyle();
const HostStyle &inlineStyle();
/// For references that the host finds by name, in either style.
const HostStyle &namedStyle();
const HostStyle &styleOf(const Plan &Planned, Owner Spelled);

// The parts of holderStyle().
void writeHolderCalls(EditSet &Edits, const HostUsesByOwner &Owners);
void writeHolderSamplers(EditSet &Edits, const HostUsesByOwner &Owners);

} // namespace tex2obj

#endif
