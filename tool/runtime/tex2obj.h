// tex2obj.h: what CUDA's texture references did, on top of texture objects. A Texture has a
// reference's fields and is bound as one was. Give each launch its object().
// Written by tex2obj. You may use, change and distribute it under your own project's terms.
#ifndef TEX2OBJ_H
#define TEX2OBJ_H
#pragma pack(push, 8)
#pragma push_macro("res") // a member of cudaResourceDesc
#undef res
extern "C++" {    // .cu files are often included inside extern "C"
#include <atomic> // and no <mutex>, whose names clash with those of older code
#include <cuda_runtime.h>
#include <string.h>
#include <utility>
#if CUDART_VERSION < 11030
#error "tex2obj.h needs CUDA 11.3 or later"
#elif defined(_MSC_VER) // clang-format off: std::atomic_flag is slow at nvcc's default of -O0
extern "C" __declspec(dllimport) int __stdcall SwitchToThread();
#define TEX2OBJ_LOCK(word) while (_InterlockedExchange(&(word), 1)) SwitchToThread()
#define TEX2OBJ_UNLOCK(word) _InterlockedExchange(&(word), 0)
#else
#include <sched.h>
#define TEX2OBJ_LOCK(word) while (__sync_lock_test_and_set(&(word), 1)) sched_yield()
#define TEX2OBJ_UNLOCK(word) __sync_lock_release(&(word))
#endif // clang-format on

namespace tex2obj {
namespace detail {
typedef unsigned long long Object;
inline cudaError_t invalidValue() { return cudaGetDevice(nullptr); } // also sets the last error
struct Lock { // never held across a CUDA call; `Lock{busy}, expression` holds it for that long
  long &held;
  __forceinline__ explicit Lock(long &busy) : held(busy) { TEX2OBJ_LOCK(held); }
  __forceinline__ ~Lock() { TEX2OBJ_UNLOCK(held); }
};
struct RelaxedCapture { // keeps our own calls from breaking a stream capture
  cudaStreamCaptureMode other = cudaStreamCaptureModeRelaxed;
  RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&other); }
  ~RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&other); }
};
struct Format { // an argument that the C++ API took by reference, and the C API by pointer
  const cudaChannelFormatDesc *given;
  __forceinline__ Format(const cudaChannelFormatDesc &channels) : given(&channels) {}
  __forceinline__ Format(const cudaChannelFormatDesc *channels) : given(channels) {}
};
struct Recipe { // all that an object is made from, with no padding; and then the object
  const void *memory;
  size_t extent, rowCount, rowPitch;
  size_t arrayBind; // a freed array's handle comes back, so each bind of an array has a number
  cudaResourceType kind;
  cudaChannelFormatDesc channels;
  cudaTextureDesc sampler;
  Object object;
};
struct Binding { // of one holder in one context
  Binding *next;
  int (*getContext)(void **), (*getId)(void *, Object *), (*getRange)(size_t *, size_t *, size_t);
  int device, alignment, pitchAlignment;
  Object context, published, skipped;
  std::atomic<size_t> arrayBinds, retiredCount, waitedCount;
  Recipe bound, *foreseen, *recent[251]; // `recent` is indexed by a hash
  std::atomic<Object> retired[256];      // the last to leave it; queued kernels may read them
  __forceinline__ Object currentContext() const { // a reset changes it, with drivers from 525 on
    void *handle = nullptr;
    Object unique = 0;
    if (getContext(&handle) || !handle || (getId && getId(handle, &unique))) return 0;
    return getId ? unique + 1 : reinterpret_cast<size_t>(handle);
  }
};
struct State { // is not copied, and not freed, since the destructors of globals may still unbind
  char mark[4] = "\1tx"; // tells a holder's address from a name
  mutable long busy = 0;
  mutable std::atomic<Binding *> bindings{nullptr};
  mutable std::atomic<cudaError_t (*)(const State &)> publisher{nullptr}; // tex2obj_variables.h
  bool (*foresee)(const State &, Binding &, Recipe &) = nullptr;          // tex2obj_late.h
  mutable const void *variables = nullptr, *lateValues = nullptr;         // what those two use
  State() = default;
  State(const State &) {}
  State &operator=(const State &) { return *this; }
};

struct Holder : State, cudaTextureDesc { // a reference's fields are these two and the descriptor's
  int normalized = 0;
  cudaChannelFormatDesc channelDesc = {0, 0, 0, 0, cudaChannelFormatKindNone};
  Holder() : cudaTextureDesc() {}
  cudaError_t bind(size_t *byteOffset, const void *memory, size_t bytes = ~0u) const {
    return bind(byteOffset, memory, channelDesc, bytes);
  }
  cudaError_t bind(size_t *byteOffset, const void *memory, Format with, size_t bytes = ~0u) const {
    return publish(bindMemory(byteOffset, memory, with, bytes, 0, 0, false));
  }
  cudaError_t bind2D(size_t *byteOffset, const void *memory, size_t texels, size_t rowCount,
                     size_t rowPitch) const {
    return bind2D(byteOffset, memory, channelDesc, texels, rowCount, rowPitch);
  }
  cudaError_t bind2D(size_t *byteOffset, const void *memory, Format with, size_t texels,
                     size_t rowCount, size_t rowPitch) const {
    return publish(bindMemory(byteOffset, memory, with, texels, rowCount, rowPitch, true));
  }
  cudaError_t bind(cudaArray_const_t source, Format with = nullptr) const {
    return publish(bindArray(cudaResourceTypeArray, source, source, with));
  }
  inline cudaError_t bind(cudaMipmappedArray_const_t, Format = nullptr) const; // tex2obj_mipmaps.h
  inline cudaError_t alignmentOffset(size_t *) const;                          // tex2obj_calls.h
  cudaError_t unbind() const { return publish(attach(startBinding(), Recipe(), 0)); }
  // The object for a launch made now. While unbound it is 0, which fetches zeros.
  cudaTextureObject_t object() const { return objectIn(binding(), true); }
  // Updates the holder's device-side variable, if it has one. Call it after writing a field.
  __forceinline__ cudaError_t publish(cudaError_t earlier = cudaSuccess) const {
    const auto update = publisher.load(std::memory_order_acquire);
    const cudaError_t failure = update ? update(*this) : cudaSuccess;
    return earlier ? earlier : failure;
  }

  // The rest is for this file and its parts.
  decltype(&cudaCreateTextureObject) createObject = cudaCreateTextureObject;
  decltype(&cudaDestroyTextureObject) destroyObject = cudaDestroyTextureObject;
  bool hasOneAxis = false;
  __forceinline__ cudaTextureDesc sampler() const {
    cudaTextureDesc made = *this;
    made.normalizedCoords = normalized || normalizedCoords;
    return made;
  }
  __forceinline__ Binding *binding(bool adds = true) const { // in the current context
    Binding *found = bindings.load(std::memory_order_acquire);
    const Object context = found ? found->currentContext() : 0;
    while (found && found->context != context) found = found->next;
    return found || !adds ? found : startBinding();
  }
  Binding *startBinding() const { // starts the context too, without an error if it was reset
    const RelaxedCapture relaxed;
    if (cudaFree(nullptr)) return nullptr;
    if (Binding *const found = binding(false)) return found;
    void *entry = nullptr; // reaches the driver without linking to it
#if CUDART_VERSION >= 12050
    if (cudaGetDriverEntryPointByVersion("cuGetProcAddress", &entry, 12000, 0)) return nullptr;
#else
    if (cudaGetDriverEntryPoint("cuGetProcAddress", &entry, 0)) return nullptr;
#endif
    Binding *const made = new Binding();
    const auto lookUp = reinterpret_cast<int (*)(const char *, void *, int, Object, void *)>(entry);
    lookUp("cuCtxGetCurrent", &made->getContext, 11030, 0, nullptr);
    lookUp("cuCtxGetId", &made->getId, 12000, 0, nullptr);
    lookUp("cuMemGetAddressRange", &made->getRange, 11030, 0, nullptr);
    made->context = made->currentContext();
    cudaGetDevice(&made->device);
    cudaDeviceGetAttribute(&made->alignment, cudaDevAttrTextureAlignment, made->device);
    cudaDeviceGetAttribute(&made->pitchAlignment, cudaDevAttrTexturePitchAlignment, made->device);
    for (made->next = bindings; !binding(false);) // another thread may add it first
      if (bindings.compare_exchange_strong(made->next, made)) return made;
    delete made;
    return binding(false);
  }
  // Formats must be equal, except that halves may be read as floats. Sets the last error if not.
  static bool differ(const cudaChannelFormatDesc *stored, Format wanted, bool widens) {
    if (!stored) return invalidValue();
    if (!wanted.given || !memcmp(stored, wanted.given, sizeof *stored)) return false;
    int bits[5]; // and the kind; the members' one-letter names may be macros
    memcpy(bits, stored, sizeof bits);
    widens &= bits[0] == 16 && bits[4] == cudaChannelFormatKindFloat;
    for (int channel = 0; channel < 4; ++channel) bits[channel] *= 2;
    if (widens && !memcmp(bits, wanted.given, sizeof bits)) return false;
    size_t ignored; // asked for only to have a malformed format reported
    return cudaDeviceGetTexture1DLinearMaxWidth(&ignored, stored, 0) ||
           cudaDeviceGetTexture1DLinearMaxWidth(&ignored, wanted.given, 0) || invalidValue();
  }
  // A bind starts at the aligned address below, and a linear one ends with the allocation.
  cudaError_t bindMemory(size_t *byteOffset, const void *memory, Format with, size_t extent,
                         size_t rowCount, size_t rowPitch, bool pitched) const {
    Binding *const here = binding();
    if (!here || differ(with.given, channelDesc, true)) return cudaPeekAtLastError();
    const size_t start = reinterpret_cast<size_t>(memory), skipped = start & (here->alignment - 1);
    size_t base = 0, span = 0; // of the allocation
    if (!start || (skipped && !byteOffset) || here->getRange(&base, &span, start) ||
        (pitched && (!extent || !rowCount || (rowCount > 1 && rowPitch % here->pitchAlignment))))
      return invalidValue();
    if (!pitched) extent = skipped + (extent < base + span - start ? extent : base + span - start);
    if (byteOffset) *byteOffset = skipped;
    memory = static_cast<const char *>(memory) - skipped;
    const cudaResourceType kind = pitched ? cudaResourceTypePitch2D : cudaResourceTypeLinear;
    return attach(here, {memory, extent, rowCount, rowPitch, 0, kind, *with.given, sampler(), 0},
                  skipped);
  }
  cudaError_t bindArray(cudaResourceType kind, const void *whole, cudaArray_const_t firstLevel,
                        Format with) const {
    Binding *const here = binding();
    cudaChannelFormatDesc stored;
    if (!here || cudaGetChannelDesc(&stored, firstLevel) || differ(&stored, with, false) ||
        differ(&stored, channelDesc, true))
      return cudaPeekAtLastError();
    return attach(here, {whole, 0, 0, 0, ++here->arrayBinds, kind, stored, sampler(), 0}, 0);
  }
  // A failure keeps the earlier binding, unless the size is one that the hardware cannot take.
  __forceinline__ cudaError_t attach(Binding *here, Recipe &&recipe, size_t skipped) const {
    if (!here) return cudaPeekAtLastError();
    const cudaError_t failure = recipe.memory ? find(*here, recipe, false) : cudaSuccess;
    if (failure && failure != cudaErrorInvalidValue) return failure;
    const Lock lock(busy);
    here->bound = recipe;
    if (failure) here->bound.memory = nullptr;
    here->skipped = skipped;
    return failure;
  }
  __forceinline__ Object objectIn(Binding *here, bool atLaunch) const {
    if (!here) return 0;
    const cudaTextureDesc wanted = sampler();
    Recipe recipe;
    {
      const Lock lock(busy);
      if (memcmp(&here->bound.sampler, &wanted, sizeof wanted) != 0) here->bound.object = 0;
      if (here->bound.object || !here->bound.memory) return here->bound.object;
      recipe = here->bound;
    }
    recipe.sampler = wanted;
    find(*here, recipe, atLaunch); // a failure stays as the last error, as a launch's did
    return recipe.object;
  }
  cudaError_t find(Binding &here, Recipe &recipe, bool atLaunch) const { // its object, or make it
    if (foresee && recipe.arrayBind && foresee(*this, here, recipe)) return cudaSuccess;
    const size_t hash = reinterpret_cast<size_t>(recipe.memory) + 31 * recipe.extent +
                        7 * recipe.rowCount + 3 * recipe.sampler.filterMode;
    const size_t bytes = offsetof(Recipe, sampler) + sizeof recipe.sampler;
    Recipe *&slot = here.recent[hash % 251];
    recipe.object = (Lock{busy}, slot && !memcmp(slot, &recipe, bytes) ? slot->object : 0);
    if (recipe.object) return cudaSuccess;
    const RelaxedCapture relaxed;
    if (const cudaError_t failure = create(recipe, atLaunch)) return failure;
    Recipe *other = new Recipe(recipe);
    Lock{busy}, std::swap(slot, other);
    if (other) retire(here, other->object);
    delete other;
    return cudaSuccess;
  }
  cudaError_t create(Recipe &recipe, bool atLaunch) const {
    int bits[5];
    memcpy(bits, &recipe.channels, sizeof bits);
    cudaTextureDesc how = recipe.sampler;
    // Nothing normalizes floats, and a border on an axis that the texture lacks would darken it.
    if (bits[4] == cudaChannelFormatKindFloat) how.readMode = cudaReadModeElementType;
    if (hasOneAxis) how.addressMode[1] = how.addressMode[2] = cudaAddressModeClamp;
    // Filtering integers, or normalizing wide ones, was each launch's error and not the bind's.
    const bool invalid = how.readMode ? bits[0] == 32 : how.filterMode == cudaFilterModeLinear;
    if (!atLaunch && invalid && bits[4] <= cudaChannelFormatKindUnsigned) return cudaSuccess;
    const size_t rowBytes = recipe.extent * size_t(bits[0] + bits[1] + bits[2] + bits[3]) / 8;
    if (recipe.rowCount && rowBytes > recipe.rowPitch) return invalidValue();
    cudaResourceDesc resource = cudaResourceDesc();
    resource.resType = recipe.kind;
    // The union's other members are prefixes of this one. A single row could have any pitch.
    resource.res.pitch2D = {
        const_cast<void *>(recipe.memory), recipe.channels, recipe.extent, recipe.rowCount,
        recipe.rowCount > 1 ? recipe.rowPitch : (recipe.rowPitch + 511) / 512 * 512};
    return createObject(&recipe.object, &resource, &how, nullptr);
  }
  // Destroys an object 256 calls later, with a wait for the device in between.
  void retire(Binding &here, Object gone) const {
    const size_t turn = here.retiredCount++;
    if (turn >= here.waitedCount + 256) {
      const bool hadError = cudaPeekAtLastError() != cudaSuccess;
      void *scrap = nullptr; // cudaFree waits too, and unlike the other call spares a capture
      if (cudaMalloc(&scrap, 1) ? cudaDeviceSynchronize() : cudaFree(scrap)) return;
      if (!hadError) cudaGetLastError();
      here.waitedCount = turn;
    }
    if ((gone = here.retired[turn % 256].exchange(gone))) destroyObject(gone);
  }
};
} // namespace detail

struct Reference : detail::Holder {}; // replaces textureReference
template <class Texel, int Shape, cudaTextureReadMode Read> struct Handle; // tex2obj_handles.h
template <class Texel, int Shape = cudaTextureType1D,
          cudaTextureReadMode Read = cudaReadModeElementType>
struct Texture : Reference { // replaces texture<>
  typedef tex2obj::Handle<Texel, Shape, Read> Handle;
  __forceinline__ Texture(int normalizing = 0,
                          cudaTextureFilterMode filtering = cudaFilterModePoint,
                          cudaTextureAddressMode addressing = cudaAddressModeClamp,
                          cudaChannelFormatDesc channels = cudaCreateChannelDesc<Texel>()) {
    normalized = normalizing;
    filterMode = filtering;
    addressMode[0] = addressMode[1] = addressMode[2] = addressing;
    channelDesc = channels;
    readMode = Read;
    hasOneAxis = Shape == cudaTextureType1D;
  }
  template <class... Rest> Texture(std::initializer_list<struct Late>, Rest...); // tex2obj_late.h
  __forceinline__ Handle handle() const { return Handle{object()}; }
};
} // namespace tex2obj
} // extern "C++"
#pragma pop_macro("res")
#pragma pack(pop)
#endif
static_assert(sizeof(tex2obj::detail::Holder) != 0, "an older tex2obj.h was included first");
