// Asks the driver how a launch's textures are set up, for messages.

#ifndef TEX2OBJ_VERIFY_TRACER_SAMPLERS_H
#define TEX2OBJ_VERIFY_TRACER_SAMPLERS_H

#include "tool/verify/common/Driver.h"
#include "tool/verify/tracer/Recorder.h"

namespace tex2obj::verifier {

/// What a texture or surface reads, and how, in the same terms for a reference
/// and for an object.
struct Sampler {
  /// One of the two is set, unless it is unbound.
  CUarray Array = nullptr;
  CUdeviceptr Address = 0;
  /// False for a surface, which has none of the rest.
  bool IsTexture = false;
  CUfilter_mode Filter{};
  CUaddress_mode AddressModes[3]{};
  unsigned Flags = 0;

  /// \p Texture is null for a surface.
  static Sampler ofObject(const Driver &Cuda,
                          const CUDA_RESOURCE_DESC &Resource,
                          const CUDA_TEXTURE_DESC *Texture);
  static std::optional<Sampler> ofReference(const Driver &Cuda, CUmodule Module,
                                            const std::string &Name);

  /// Such as "array 2, linear filter, wrap/clamp/clamp, ...".
  std::string describe(const Recorder &Regions) const;
};

} // namespace tex2obj::verifier

#endif
