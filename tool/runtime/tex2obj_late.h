// Part of tex2obj.h: sampler fields that change while an array is bound. The array may be freed by
// then, and making an object from a freed array crashes. So such a holder is told the values that
// its fields can get, and each bind of an array makes an object for every combination of them.
#ifndef TEX2OBJ_LATE_H
#define TEX2OBJ_LATE_H
#pragma pack(push, 8)
extern "C++" {
namespace tex2obj {
struct Late { // clang-format off
  enum Field { addressMode0, addressMode1, addressMode2, filterMode, sRGB = 5, normalized = 10,
               maxAnisotropy, mipmapFilterMode, mipmapLevelBias, minMipmapLevelClamp,
               maxMipmapLevelClamp, disableTrilinearOptimization, end } word; // of cudaTextureDesc
  char bits[4]; // clang-format on
  Late() : word(end), bits() {}
  template <class Word> Late(Field written, Word given) : word(written) { memcpy(bits, &given, 4); }
  void *in(void *sampler) const { return static_cast<char *>(sampler) + 4 * size_t(word); }
};
namespace detail {
// Puts the objects for a new bind in `foreseen`, which ends with a recipe of no memory.
inline void makeForeseen(const Holder &holder, Binding &here, Recipe plain) {
  const RelaxedCapture relaxed;
  if (holder.create(plain, false)) return;
  Recipe *made = new Recipe[2]{plain};
  size_t total = 1;
  for (auto late = static_cast<const Late *>(holder.lateValues); late->word != Late::end; ++late) {
    if (!memcmp(late->in(&plain.sampler), late->bits, 4)) continue;
    Recipe *const shorter = made;
    memcpy(made = new Recipe[2 * total + 1], shorter, total * sizeof plain);
    delete[] shorter;
    for (size_t earlier = total; earlier-- > 0;) {
      Recipe varied = made[earlier];
      if (memcmp(late->in(&varied.sampler), late->in(&plain.sampler), 4) != 0) continue;
      memcpy(late->in(&varied.sampler), late->bits, 4);
      varied.object = 0;
      if (!holder.create(varied, false)) made[total++] = varied;
    }
  }
  made[total] = Recipe();
  Lock{holder.busy}, std::swap(here.foreseen, made);
  for (Recipe *gone = made; gone && gone->memory; ++gone) holder.retire(here, gone->object);
  delete[] made;
}
inline bool findForeseen(const State &holder, Binding &here, Recipe &wanted) {
  if (Lock{holder.busy}, wanted.arrayBind > here.bound.arrayBind)
    makeForeseen(static_cast<const Holder &>(holder), here, wanted);
  const Lock lock(holder.busy);
  for (Recipe *each = here.foreseen; each && each->arrayBind == wanted.arrayBind; ++each)
    if (!memcmp(&each->sampler, &wanted.sampler, sizeof wanted.sampler))
      wanted.object = each->object;
  return wanted.object != 0;
}
} // namespace detail
template <class Texel, int Shape, cudaTextureReadMode Read>
template <class... Rest>
Texture<Texel, Shape, Read>::Texture(std::initializer_list<Late> lates, Rest... rest)
    : Texture(rest...) {
  const size_t total = size_t(lates.end() - lates.begin());
  lateValues = memcpy(new Late[total + 1], lates.begin(), total * sizeof(Late));
  foresee = detail::findForeseen;
}
} // namespace tex2obj
} // extern "C++"
#pragma pack(pop)
#endif
