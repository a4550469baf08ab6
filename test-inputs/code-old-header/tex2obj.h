// tex2obj.h: what CUDA's texture and surface references did, on top of objects.
//
// Written by tex2obj. You may use, change and distribute this file under your
// own project's terms.
//
// A Texture holds sampler fields and is bound as a reference was. Its object()
// is the texture object for a launch made now. Objects are made on first use
// and kept, so a repeated bind is cheap and never disturbs a queued kernel.
// Free arrays with freeArray, because kept objects refer to them.
//
// Three parts follow: 1. the kept objects, 2. what migrated host code calls,
// 3. typed handles in device code, which most programs do not use.
#ifndef TEX2OBJ_H
#define TEX2OBJ_H

extern "C++" { // .cu files are often included inside extern "C"
// No <map> or <mutex>: they clash with names and macros in older code.
#include <atomic>
#include <cuda_runtime.h>
#include <limits.h>
#include <stddef.h>
#include <string.h>

#pragma push_macro("res") // a member of cudaResourceDesc
#undef res

// ---- 1. The kept objects ----------------------------------------------------

namespace tex2obj {
namespace detail {

typedef unsigned long long Object; // a texture or a surface object

// There is no cudaSetLastError, so make a call that fails.
inline cudaError_t invalidValue() { return cudaGetDevice(nullptr); }

// Reaches the driver without linking to it. Null if the driver is too old.
template <class Function> Function *driver(const char *symbol) {
  void *found = nullptr;
#if CUDART_VERSION >= 12050
  cudaGetDriverEntryPointByVersion(symbol, &found, 12000, 0);
#elif CUDART_VERSION >= 12000
  cudaGetDriverEntryPoint(symbol, &found, 0);
#else // this runtime looks up only what its own version knew
  typedef int (*LookUp)(const char *, void **, int, unsigned long long);
  void *lookUp = nullptr;
  cudaGetDriverEntryPoint("cuGetProcAddress", &lookUp, 0);
  if (lookUp)
    reinterpret_cast<LookUp>(lookUp)(symbol, &found, 12000, 0);
#endif
  return reinterpret_cast<Function *>(found);
}

// __forceinline__ marks what each bind runs: nvcc does not optimize by default.
struct Lock {
  std::atomic_flag &held;
  __forceinline__ explicit Lock(std::atomic_flag &mutex) : held(mutex) {
    acquire();
  }
  __forceinline__ ~Lock() { release(); }
  __forceinline__ void acquire() {
    while (held.test_and_set(std::memory_order_acquire)) {
    }
  }
  __forceinline__ void release() { held.clear(std::memory_order_release); }
};

// Keeps our own calls from invalidating a stream capture.
struct RelaxedCapture {
  cudaStreamCaptureMode other = cudaStreamCaptureModeRelaxed;
  RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&other); }
  ~RelaxedCapture() { cudaThreadExchangeStreamCaptureMode(&other); }
};

// cudaFree waits as cudaDeviceSynchronize does, and a capture survives it.
inline cudaError_t waitForKernels() {
  const RelaxedCapture relaxed;
  const cudaError_t pending = cudaPeekAtLastError();
  void *scrap = nullptr;
  if (cudaMalloc(&scrap, 1) == cudaSuccess)
    return cudaFree(scrap);
  if (!pending)
    cudaGetLastError();
  return cudaDeviceSynchronize();
}

// A format argument: the C++ API took a reference and the C API a pointer.
struct Format {
  const cudaChannelFormatDesc *given;
  Format(const cudaChannelFormatDesc &channels) : given(&channels) {}
  Format(const cudaChannelFormatDesc *channels) : given(channels) {}
};

// A cudaChannelFormatDesc without its one-letter names, which may be macros.
struct Layout {
  int bitCounts[4], kind;
  explicit Layout(const cudaChannelFormatDesc &channels) {
    memcpy(static_cast<void *>(this), &channels, sizeof channels);
  }
};

// Formats must be equal, except that halves may be read as floats.
inline cudaError_t checkFormat(const cudaChannelFormatDesc &stored,
                               const cudaChannelFormatDesc &wanted,
                               bool mayWiden) {
  if (memcmp(&stored, &wanted, sizeof stored) == 0)
    return cudaSuccess;
  Layout widened(stored);
  for (int &bitCount : widened.bitCounts)
    bitCount *= 2;
  if (mayWiden && widened.kind == cudaChannelFormatKindFloat &&
      widened.bitCounts[0] == 32 &&
      memcmp(&widened, &wanted, sizeof wanted) == 0)
    return cudaSuccess;
  size_t ignored = 0; // asked only to have a malformed format reported
  cudaError_t failure =
      cudaDeviceGetTexture1DLinearMaxWidth(&ignored, &stored, 0);
  if (!failure)
    failure = cudaDeviceGetTexture1DLinearMaxWidth(&ignored, &wanted, 0);
  return failure ? failure : invalidValue();
}

enum Kind { Unbound, OfLinear, OfPitched, OfArray, OfMipmaps, OfSurface };

// All that an object is made from. Its members have no gaps between them.
struct Recipe {
  const void *memory;
  size_t extent, rowCount, rowPitch; // of linear and pitched memory
  size_t foreignBind;                // makes a foreign array's recipe unique
  Kind kind;
  cudaChannelFormatDesc channels;
  cudaTextureDesc sampler;

  __forceinline__ bool isMemory() const {
    return kind == OfLinear || kind == OfPitched;
  }
  cudaError_t askArrayFormat() {
    cudaArray_t first = static_cast<cudaArray_t>(const_cast<void *>(memory));
    if (kind == OfMipmaps)
      if (const cudaError_t failure = cudaGetMipmappedArrayLevel(
              &first, static_cast<cudaMipmappedArray_const_t>(memory), 0))
        return failure;
    return cudaGetChannelDesc(&channels, first);
  }
  // Filtering integers or normalizing wide ones was not the bind's error.
  bool failsAtLaunch() const {
    const Layout layout(channels);
    if (layout.kind > cudaChannelFormatKindUnsigned)
      return false;
    return sampler.readMode == cudaReadModeElementType
               ? sampler.filterMode == cudaFilterModeLinear
               : layout.bitCounts[0] == 32;
  }
  cudaError_t create(Object *made) const {
    void *const start = const_cast<void *>(memory);
    const Layout layout(channels);
    cudaResourceDesc resource;
    memset(&resource, 0, sizeof resource);
    if (kind == OfLinear) {
      resource.resType = cudaResourceTypeLinear;
      resource.res.linear = {start, channels, extent};
    } else if (kind == OfPitched) {
      size_t rowBits = 0;
      for (int bitCount : layout.bitCounts)
        rowBits += extent * static_cast<size_t>(bitCount);
      if (rowBits / 8 > rowPitch)
        return invalidValue();
      // A single row's pitch did not have to be aligned.
      const size_t aligned =
          rowCount > 1 ? rowPitch : (rowPitch + 511) / 512 * 512;
      resource.resType = cudaResourceTypePitch2D;
      resource.res.pitch2D = {start, channels, extent, rowCount, aligned};
    } else if (kind == OfMipmaps) {
      resource.resType = cudaResourceTypeMipmappedArray;
      resource.res.mipmap = {static_cast<cudaMipmappedArray_t>(start)};
    } else {
      resource.resType = cudaResourceTypeArray;
      resource.res.array = {static_cast<cudaArray_t>(start)};
    }
    if (kind == OfSurface)
      return cudaCreateSurfaceObject(made, &resource);
    cudaTextureDesc reading = sampler;
    if (layout.kind == cudaChannelFormatKindFloat) // nothing to normalize
      reading.readMode = cudaReadModeElementType;
    return cudaCreateTextureObject(made, &resource, &reading, nullptr);
  }
};

struct Kept {
  Recipe recipe;
  Object object;
  unsigned lastUsed; // a generation
  Kept *next;
};

template <class Test> void moveIf(Kept *&source, Kept *&target, Test test) {
  for (Kept **link = &source; Kept *const each = *link;)
    if (test(*each)) {
      *link = each->next;
      each->next = target;
      target = each;
    } else {
      link = &each->next;
    }
}

inline void moveAll(Kept *&source, Kept *&target) {
  moveIf(source, target, [](const Kept &) { return true; });
}

// An object may outlive its memory, but not a reset: its number is reused.
inline void destroyFirst(Kept *&source, bool wasReset = false) {
  Kept *const gone = source;
  source = gone->next;
  if (!wasReset && gone->recipe.kind == OfSurface)
    cudaDestroySurfaceObject(gone->object);
  else if (!wasReset)
    cudaDestroyTextureObject(gone->object);
  delete gone;
}

// What one holder is bound to in one context. The holder may be long gone:
// its address is only a key, and the next holder there takes this over.
struct Binding {
  const void *holder;
  Binding *next;
  Recipe recipe;
  size_t skipped;    // the alignment offset
  Kept *current;     // null while the recipe has no object
  Kept *published;   // what its Publishers were last told
  Object inVariable; // and what their variables hold

  __forceinline__ Object object() const {
    return current ? current->object : 0;
  }
  __forceinline__ bool lags(const cudaTextureDesc &wanted) const {
    return recipe.kind != Unbound &&
           (!current || memcmp(&recipe.sampler, &wanted, sizeof wanted) != 0);
  }
  void clear() {
    recipe.kind = Unbound;
    current = nullptr;
  }
};

// The bindings and objects of one CUDA context.
struct Context {
  enum { GenerationSize = 512, KeptBuckets = 1021, BindingBuckets = 61 };
  std::atomic_flag mutex, publishing;
  std::atomic<unsigned long long> uniqueId;
  void *driverHandle;
  Context *next;
  int ordinal;
  unsigned generation, usedInGeneration;
  size_t alignment, pitchAlignment, foreignBinds;
  Binding *bindings[BindingBuckets];
  Kept *kept[KeptBuckets];
  Kept *retired; // no new launch gets these
  Kept *idle;    // and no queued launch has these
  Kept *orphans; // idle too: those of the array that was freed last

  // As with references, most failures leave the earlier binding in force.
  __forceinline__ cudaError_t bind(const void *holder, Recipe &recipe,
                                   size_t skipped, bool foreign) {
    Lock lock(mutex);
    if (usedInGeneration >= GenerationSize)
      endGeneration(lock);
    recipe.foreignBind = foreign ? ++foreignBinds : 0;
    Binding &binding = *findBinding(holder, true);
    Kept *found = nullptr;
    const cudaError_t failure = resolve(recipe, false, found);
    if (!failure) {
      binding.recipe = recipe;
      binding.skipped = skipped;
      binding.current = found;
    } else if (failure == cudaErrorInvalidValue) { // an impossible size
      binding.clear();
    }
    return failure;
  }

  void unbind(const void *holder) {
    const Lock lock(mutex);
    if (Binding *binding = findBinding(holder))
      binding->clear();
  }

  // References read their sampler fields at each launch.
  __forceinline__ cudaError_t resample(const void *holder,
                                       const cudaTextureDesc &sampler,
                                       bool atLaunch, Object &object) {
    Lock lock(mutex);
    if (usedInGeneration >= GenerationSize)
      endGeneration(lock);
    Binding &binding = *findBinding(holder, true);
    cudaError_t failure = cudaSuccess;
    if (binding.lags(sampler)) {
      binding.recipe.sampler = sampler;
      failure = resolve(binding.recipe, atLaunch, binding.current);
    }
    object = binding.object();
    return failure;
  }

  // The members below need `mutex` held.
  __forceinline__ Binding *findBinding(const void *holder, bool orAdd = false) {
    Binding *&head =
        bindings[reinterpret_cast<size_t>(holder) % BindingBuckets];
    for (Binding *each = head; each; each = each->next)
      if (each->holder == holder)
        return each;
    if (!orAdd)
      return nullptr;
    return head = new Binding{holder, head, Recipe(), 0, nullptr, nullptr, 0};
  }

  template <class Action> void forEachBinding(Action action) {
    for (Binding *head : bindings)
      for (Binding *each = head; each; each = each->next)
        action(*each);
  }

  __forceinline__ Kept *&bucket(const void *memory, size_t salt) {
    return kept[(reinterpret_cast<size_t>(memory) + salt) % KeptBuckets];
  }

  // Finds or makes a recipe's object. There is none if only a launch can fail.
  cudaError_t resolve(const Recipe &recipe, bool atLaunch, Kept *&found) {
    found = nullptr;
    Kept *&head =
        bucket(recipe.memory,
               31 * recipe.extent + 67 * recipe.rowCount + recipe.foreignBind);
    Kept *match = head;
    // Copies need not keep the padding after the last member.
    const size_t byteCount = offsetof(Recipe, sampler) + sizeof recipe.sampler;
    while (match && memcmp(&match->recipe, &recipe, byteCount) != 0)
      match = match->next;
    if (!match) {
      if (!atLaunch && recipe.failsAtLaunch())
        return cudaSuccess;
      const RelaxedCapture relaxed;
      if (idle) // one at a time, so that the device is never left waiting
        destroyFirst(idle);
      Object made = 0;
      if (const cudaError_t failure = recipe.create(&made))
        return failure;
      match = head = new Kept{recipe, made, generation - 1, head};
    }
    usedInGeneration += match->lastUsed != generation;
    match->lastUsed = generation;
    found = match;
    return cudaSuccess;
  }

  // Bounds what is kept: retires whatever a whole generation has not used.
  void endGeneration(Lock &lock) {
    const unsigned ended = generation++;
    usedInGeneration = 0;
    forEachBinding([this](Binding &binding) {
      if (binding.current)
        binding.current->lastUsed = generation;
      if (binding.published)
        binding.published->lastUsed = generation;
    });
    Kept *unused = nullptr;
    moveAll(retired, unused);
    for (Kept *&head : kept)
      moveIf(head, unused, [&](const Kept &each) {
        return each.lastUsed != ended && each.lastUsed != generation;
      });
    if (!unused)
      return;
    lock.release();
    const cudaError_t failure = waitForKernels();
    lock.acquire();
    moveAll(unused, failure ? retired : idle);
  }

  // Unbinds an array that is about to be freed, and gives up its objects.
  void forgetArray(const void *memory, Kept *&objects) {
    forEachBinding([memory](Binding &binding) {
      if (binding.recipe.memory == memory)
        binding.clear();
      if (binding.published && binding.published->recipe.memory == memory)
        binding.published = nullptr;
    });
    moveIf(bucket(memory, 0), objects,
           [memory](const Kept &each) { return each.recipe.memory == memory; });
  }

  void forgetAfterReset() {
    forEachBinding([](Binding &binding) {
      binding.clear();
      binding.published = nullptr;
      binding.inVariable = 0;
    });
    for (Kept *&head : kept)
      moveAll(head, idle);
    moveAll(retired, idle);
    moveAll(orphans, idle);
    while (idle)
      destroyFirst(idle, true);
    usedInGeneration = 0;
  }
};

// A device-side variable that follows a holder; see Publisher.
struct Variable {
  typedef cudaError_t(CUDARTAPI *Copy)(const void *, const void *, size_t,
                                       size_t, cudaMemcpyKind);
  const void *holder, *symbol;
  Copy copyToSymbol;
  Variable *next;
};

// Its lists only grow and are never freed, so they are read without the mutex,
// and the destructors of globals may still unbind.
struct Registry {
  std::atomic_flag mutex;
  std::atomic<Context *> contexts;
  std::atomic<Variable *> variables;
};

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("default"))) // one for all shared libraries
#endif
inline Registry &registry() {
  static Registry shared;
  return shared;
}

typedef int GetContextId(void *, unsigned long long *);

// Starts the calling thread's context if need be, and takes note of it.
inline cudaError_t addContext(GetContextId *getId, Context *&context) {
  const RelaxedCapture relaxed;
  if (const cudaError_t failure = cudaFree(nullptr))
    return failure;
  static const auto getHandle = driver<int(void **)>("cuCtxGetCurrent");
  void *driverHandle = nullptr;
  unsigned long long uniqueId = 0;
  int ordinal = 0, alignment = 0, pitchAlignment = 0;
  if (!getHandle || getHandle(&driverHandle) ||
      (getId && getId(nullptr, &uniqueId)) || cudaGetDevice(&ordinal) ||
      cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment,
                             ordinal) ||
      cudaDeviceGetAttribute(&pitchAlignment, cudaDevAttrTexturePitchAlignment,
                             ordinal))
    return cudaErrorDeviceUninitialized;

  const Lock registryLock(registry().mutex);
  context = registry().contexts;
  while (context && context->driverHandle != driverHandle)
    context = context->next;
  if (!context) {
    context = new Context();
    context->uniqueId = ULLONG_MAX;
    context->driverHandle = driverHandle;
    context->next = registry().contexts;
    registry().contexts = context;
  }
  const Lock lock(context->mutex);
  if (context->uniqueId != uniqueId) {
    context->forgetAfterReset();
    context->ordinal = ordinal;
    context->alignment = static_cast<size_t>(alignment);
    context->pitchAlignment = static_cast<size_t>(pitchAlignment);
    context->uniqueId = uniqueId;
  }
  return cudaSuccess;
}

// A reset keeps a context's handle and changes its id. Drivers before 525 have
// no ids: there a reset goes unnoticed.
inline cudaError_t currentContext(Context *&context) {
  static const auto getId = driver<GetContextId>("cuCtxGetId");
  static thread_local Context *lastContext;
  static thread_local unsigned long long lastId;
  unsigned long long uniqueId = 0;
  if (!getId || getId(nullptr, &uniqueId) != 0)
    return addContext(getId, context);
  if (!lastContext || lastId != uniqueId) {
    lastId = uniqueId;
    lastContext = registry().contexts;
    while (lastContext && lastContext->uniqueId != uniqueId)
      lastContext = lastContext->next;
  }
  context = lastContext;
  return context ? cudaSuccess : addContext(getId, context);
}

// The first variable that follows a holder, from `variable` on.
__forceinline__ Variable *variableOf(const void *holder, Variable *variable) {
  while (variable && variable->holder != holder)
    variable = variable->next;
  return variable;
}

// Stores a holder's object in its variables; `context` is the current one.
inline cudaError_t publishIn(Context &context, const void *holder) {
  Variable *variable = variableOf(holder, registry().variables);
  if (!variable)
    return cudaSuccess;
  const Lock onePublisher(context.publishing);
  Lock lock(context.mutex);
  Binding &binding = *context.findBinding(holder, true);
  const Object object = binding.object();
  binding.published = binding.current;
  if (object == binding.inVariable)
    return cudaSuccess;
  lock.release();
  // Queued kernels on any stream would see the new value.
  cudaError_t failure = cudaDeviceSynchronize();
  for (; variable && !failure; variable = variableOf(holder, variable->next))
    failure = variable->copyToSymbol(variable->symbol, &object, sizeof object,
                                     0, cudaMemcpyHostToDevice);
  if (!failure) // the copy may return before it arrives
    failure = cudaDeviceSynchronize();
  lock.acquire();
  binding.inVariable = failure ? ULLONG_MAX : object;
  return failure;
}

// The same on every device that is behind, with a new sampler if one is given.
inline cudaError_t publishEverywhere(const void *holder,
                                     const cudaTextureDesc *sampler) {
  cudaError_t failure = cudaSuccess;
  for (Context *each = registry().contexts; each && !failure;
       each = each->next) {
    int ordinal = 0, home = 0;
    {
      const Lock lock(each->mutex);
      const Binding *binding = each->findBinding(holder);
      if (!binding || (binding->object() == binding->inVariable &&
                       !(sampler && binding->lags(*sampler))))
        continue;
      ordinal = each->ordinal;
    }
    Context *context = nullptr;
    failure = cudaGetDevice(&home);
    const bool away = !failure && ordinal != home;
    if (away)
      failure = cudaSetDevice(ordinal);
    if (!failure)
      failure = currentContext(context);
    Object ignored = 0;
    if (!failure && sampler)
      failure = context->resample(holder, *sampler, false, ignored);
    if (!failure)
      failure = publishIn(*context, holder);
    if (away)
      cudaSetDevice(home);
  }
  return failure;
}

// Binds began at an aligned address, and linear ones ended with the allocation.
__forceinline__ cudaError_t placeInMemory(const Context &context,
                                          Recipe &recipe, size_t *byteOffset,
                                          size_t &skipped) {
  static const auto getRange =
      driver<int(size_t *, size_t *, size_t)>("cuMemGetAddressRange");
  const size_t address = reinterpret_cast<size_t>(recipe.memory);
  size_t allocation = 0, allocated = 0;
  skipped = address & (context.alignment - 1);
  if (!getRange || getRange(&allocation, &allocated, address) != 0 ||
      (skipped && !byteOffset))
    return invalidValue();
  if (recipe.kind == OfLinear) {
    const size_t remaining = allocation + allocated - address;
    recipe.extent =
        skipped + (recipe.extent < remaining ? recipe.extent : remaining);
  } else if (!recipe.extent || !recipe.rowCount ||
             (recipe.rowCount > 1 &&
              recipe.rowPitch % context.pitchAlignment)) {
    return invalidValue();
  }
  recipe.memory = reinterpret_cast<const void *>(address - skipped);
  if (byteOffset)
    *byteOffset = skipped;
  return cudaSuccess;
}

// Frees an array, with the arrays that are its `parts`, and their objects.
template <class Array>
cudaError_t release(cudaError_t(CUDARTAPI *freeIt)(Array), Array whole,
                    const cudaArray_t *parts, unsigned partCount) {
  Context *here = nullptr;
  if (!whole || !registry().contexts.load() || currentContext(here))
    return freeIt(whole);
  Kept *objects = nullptr, *earlier = nullptr;
  for (Context *each = registry().contexts; each; each = each->next) {
    const Lock lock(each->mutex);
    Kept *&target = each == here ? objects : each->retired;
    each->forgetArray(whole, target);
    for (unsigned part = 0; part < partCount; ++part)
      each->forgetArray(parts[part], target);
    if (each == here)
      moveAll(here->orphans, earlier);
  }
  for (Variable *each = registry().variables; each; each = each->next)
    publishEverywhere(each->holder, nullptr);
  while (earlier) // now, while the device may still be busy
    destroyFirst(earlier);
  const cudaError_t failure = freeIt(whole); // waits for the device
  const Lock lock(here->mutex);
  moveAll(objects, failure ? here->retired : here->orphans);
  return failure;
}

const char textureMark[] = "\1tex", surfaceMark[] = "\1sur";

} // namespace detail

// ---- 2. What migrated host code calls ---------------------------------------

// Replace cudaFreeArray and cudaFreeMipmappedArray. They unbind the array.
inline cudaError_t freeArray(cudaArray_t source) {
  return detail::release(cudaFreeArray, source, nullptr, 0);
}

inline cudaError_t freeMipmappedArray(cudaMipmappedArray_t source) {
  // Levels can be bound too. The runtime's call would leave a last error.
  static const auto getLevel =
      detail::driver<int(cudaArray_t *, void *, unsigned)>(
          "cuMipmappedArrayGetLevel");
  cudaArray_t parts[32];
  unsigned partCount = 0;
  while (source && getLevel && partCount < 32 &&
         getLevel(&parts[partCount], source, partCount) == 0)
    ++partCount;
  return detail::release(cudaFreeMipmappedArray, source, parts, partCount);
}

// What textures and surfaces share: one binding on each device. Its address is
// their key, so a copy starts unbound and assigning to a holder keeps them.
class Bindable {
  char mark[4]; // first, to tell a holder from a name; see getReference

public:
  Bindable(const Bindable &other) : Bindable(other.mark) {}
  Bindable &operator=(const Bindable &) { return *this; }

  cudaError_t unbind() const {
    detail::Context *context = nullptr;
    if (const cudaError_t failure = detail::currentContext(context))
      return failure;
    context->unbind(this);
    return detail::publishIn(*context, this);
  }

  cudaError_t alignmentOffset(size_t *byteOffset) const {
    detail::Context *context = nullptr;
    if (const cudaError_t failure = detail::currentContext(context))
      return failure;
    if (!byteOffset)
      return detail::invalidValue();
    const detail::Lock lock(context->mutex);
    const detail::Binding *binding = context->findBinding(this);
    if (!binding || !binding->recipe.isMemory()) {
      detail::invalidValue(); // no call is left that fails with the code below
      return cudaErrorInvalidTextureBinding;
    }
    *byteOffset = binding->skipped;
    return cudaSuccess;
  }

protected:
  explicit Bindable(const char *kindMark) {
    memcpy(mark, kindMark, sizeof mark);
    detail::Context *each = detail::registry().contexts;
    for (; each; each = each->next) // an earlier holder may have been here
      each->unbind(this);
  }

  cudaError_t attach(detail::Recipe &recipe, size_t *byteOffset,
                     bool foreign) const {
    detail::Context *context = nullptr;
    cudaError_t failure = detail::currentContext(context);
    size_t skipped = 0;
    if (!failure && recipe.isMemory())
      failure = detail::placeInMemory(*context, recipe, byteOffset, skipped);
    if (failure)
      return failure;
    failure = context->bind(this, recipe, skipped, foreign);
    const cudaError_t unpublished = detail::publishIn(*context, this);
    return failure ? failure : unpublished;
  }

  __forceinline__ detail::Object
  objectWith(const cudaTextureDesc &sampler) const {
    detail::Context *context = nullptr;
    detail::Object made = 0;
    if (detail::currentContext(context) == cudaSuccess)
      context->resample(this, sampler, true, made); // cudaGetLastError tells
    return made;
  }
};

// Replaces textureReference.
struct Reference : Bindable {
  int normalized = 0;
  cudaTextureFilterMode filterMode = cudaFilterModePoint;
  cudaTextureAddressMode addressMode[3] = {
      cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp};
  cudaChannelFormatDesc channelDesc = {0, 0, 0, 0, cudaChannelFormatKindNone};
  int sRGB = 0;
  unsigned maxAnisotropy = 0;
  cudaTextureFilterMode mipmapFilterMode = cudaFilterModePoint;
  float mipmapLevelBias = 0, minMipmapLevelClamp = 0, maxMipmapLevelClamp = 0;
  int disableTrilinearOptimization = 0;

  Reference() : Bindable(detail::textureMark) {}

  cudaError_t bind(size_t *byteOffset, const void *memory,
                   size_t byteCount = UINT_MAX) const {
    return bindMemory(byteOffset, &channelDesc, detail::OfLinear, memory,
                      byteCount);
  }
  cudaError_t bind(size_t *byteOffset, const void *memory,
                   detail::Format channels, size_t byteCount = UINT_MAX) const {
    return bindMemory(byteOffset, channels.given, detail::OfLinear, memory,
                      byteCount);
  }
  cudaError_t bind2D(size_t *byteOffset, const void *memory, size_t rowTexels,
                     size_t rowCount, size_t rowPitch) const {
    return bind2D(byteOffset, memory, channelDesc, rowTexels, rowCount,
                  rowPitch);
  }
  cudaError_t bind2D(size_t *byteOffset, const void *memory,
                     detail::Format channels, size_t rowTexels, size_t rowCount,
                     size_t rowPitch) const {
    return bindMemory(byteOffset, channels.given, detail::OfPitched, memory,
                      rowTexels, rowCount, rowPitch);
  }
  cudaError_t bind(cudaArray_const_t source,
                   detail::Format channels = nullptr) const {
    return bindArray(detail::OfArray, source, channels, false);
  }
  cudaError_t bind(cudaMipmappedArray_const_t source,
                   detail::Format channels = nullptr) const {
    return bindArray(detail::OfMipmaps, source, channels, false);
  }
  // For arrays that are not freed by freeArray: their handle may come back as
  // another array's, so each bind makes a new object.
  cudaError_t bindForeign(cudaArray_const_t source,
                          detail::Format channels = nullptr) const {
    return bindArray(detail::OfArray, source, channels, true);
  }
  cudaError_t bindForeign(cudaMipmappedArray_const_t source,
                          detail::Format channels = nullptr) const {
    return bindArray(detail::OfMipmaps, source, channels, true);
  }

  // The object for a launch made now. If unbound it is 0, which fetches zeros.
  cudaTextureObject_t object() const { return objectWith(sampler()); }

  // Call after writing a sampler field of a holder that has a Publisher.
  cudaError_t publish() const {
    if (!detail::variableOf(this, detail::registry().variables))
      return cudaSuccess;
    const cudaTextureDesc wanted = sampler();
    return detail::publishEverywhere(this, &wanted);
  }

protected:
  Reference(int shape, cudaTextureReadMode reading)
      : Bindable(detail::textureMark), hasOneAxis(shape == cudaTextureType1D),
        readMode(reading) {}

private:
  bool hasOneAxis = false;
  cudaTextureReadMode readMode = cudaReadModeElementType;

  __forceinline__ cudaTextureDesc sampler() const {
    cudaTextureDesc made = cudaTextureDesc();
    made.addressMode[0] = addressMode[0];
    // A border on the axis that a 1D array lacks would darken the result.
    made.addressMode[1] = hasOneAxis ? cudaAddressModeClamp : addressMode[1];
    made.addressMode[2] = hasOneAxis ? cudaAddressModeClamp : addressMode[2];
    made.filterMode = filterMode;
    made.readMode = readMode;
    made.sRGB = sRGB;
    made.normalizedCoords = normalized;
    made.maxAnisotropy = maxAnisotropy;
    made.mipmapFilterMode = mipmapFilterMode;
    made.mipmapLevelBias = mipmapLevelBias;
    made.minMipmapLevelClamp = minMipmapLevelClamp;
    made.maxMipmapLevelClamp = maxMipmapLevelClamp;
    made.disableTrilinearOptimization = disableTrilinearOptimization;
    return made;
  }

  __forceinline__ cudaError_t bindMemory(size_t *byteOffset,
                                         const cudaChannelFormatDesc *channels,
                                         detail::Kind kind, const void *memory,
                                         size_t extent, size_t rowCount = 0,
                                         size_t rowPitch = 0) const {
    if (!channels)
      return detail::invalidValue();
    detail::Recipe recipe = {memory, extent, rowCount,  rowPitch,
                             0,      kind,   *channels, sampler()};
    const cudaError_t failure =
        detail::checkFormat(*channels, channelDesc, true);
    return failure ? failure : attach(recipe, byteOffset, false);
  }

  cudaError_t bindArray(detail::Kind kind, const void *source,
                        detail::Format channels, bool foreign) const {
    detail::Recipe recipe = {source, 0, 0, 0, 0, kind, {}, sampler()};
    cudaError_t failure = recipe.askArrayFormat();
    if (!failure && channels.given)
      failure = detail::checkFormat(recipe.channels, *channels.given, false);
    if (!failure)
      failure = detail::checkFormat(recipe.channels, channelDesc, true);
    return failure ? failure : attach(recipe, nullptr, foreign);
  }
};

// Replaces surfaceReference.
struct SurfaceReference : Bindable {
  cudaChannelFormatDesc channelDesc = {0, 0, 0, 0, cudaChannelFormatKindNone};

  SurfaceReference() : Bindable(detail::surfaceMark) {}

  cudaError_t bind(cudaArray_const_t source, detail::Format = nullptr) const {
    return bindArray(source, false);
  }
  cudaError_t bindForeign(cudaArray_const_t source,
                          detail::Format = nullptr) const {
    return bindArray(source, true);
  }
  cudaSurfaceObject_t object() const { return objectWith(cudaTextureDesc()); }

private:
  cudaError_t bindArray(cudaArray_const_t source, bool foreign) const {
    unsigned arrayFlags = 0;
    if (const cudaError_t failure = cudaArrayGetInfo(
            nullptr, nullptr, &arrayFlags, const_cast<cudaArray_t>(source)))
      return failure;
    if (!(arrayFlags & cudaArraySurfaceLoadStore))
      return detail::invalidValue();
    detail::Recipe recipe = {source, 0, 0, 0, 0, detail::OfSurface, {}, {}};
    return attach(recipe, nullptr, foreign);
  }
};

// An object that knows its texture's type, so that a fetch need not spell it.
template <class Texel, int Shape = cudaTextureType1D,
          cudaTextureReadMode Read = cudaReadModeElementType>
struct Handle {
  cudaTextureObject_t object;
};

template <class Texel, int Shape = 1> struct SurfaceHandle {
  cudaSurfaceObject_t object;
  __host__ __device__ operator cudaSurfaceObject_t() const { return object; }
};

// Replaces texture<>.
template <class Texel, int Shape = cudaTextureType1D,
          cudaTextureReadMode Read = cudaReadModeElementType>
struct Texture : Reference {
  typedef tex2obj::Handle<Texel, Shape, Read> Handle;

  Texture(int normalizing = 0,
          cudaTextureFilterMode filtering = cudaFilterModePoint,
          cudaTextureAddressMode addressing = cudaAddressModeClamp,
          cudaChannelFormatDesc channels = cudaCreateChannelDesc<Texel>())
      : Reference(Shape, Read) {
    normalized = normalizing;
    filterMode = filtering;
    addressMode[0] = addressMode[1] = addressMode[2] = addressing;
    channelDesc = channels;
  }
  Handle handle() const { return Handle{object()}; }
};

// Replaces surface<>.
template <class Texel, int Shape = 1> struct Surface : SurfaceReference {
  typedef SurfaceHandle<Texel, Shape> Handle;

  Surface(cudaChannelFormatDesc channels = cudaCreateChannelDesc<Texel>()) {
    channelDesc = channels;
  }
  Handle handle() const { return Handle{object()}; }
};

// Keeps a global holder's object in a __constant__ or __device__ variable, for
// device code that no parameter can reach. Each change waits for the device.
struct Publisher {
  // The default argument picks the CUDA runtime that knows the variable: each
  // shared library may have its own.
  template <class Symbol>
  Publisher(const Bindable &holder, const Symbol &symbol,
            detail::Variable::Copy copyToSymbol = cudaMemcpyToSymbol) {
    static_assert(sizeof symbol == sizeof(detail::Object), "not an object");
    detail::Registry &shared = detail::registry();
    const detail::Lock lock(shared.mutex);
    shared.variables =
        new detail::Variable{&holder, &symbol, copyToSymbol, shared.variables};
  }
};

// Functions that take a holder live here, where argument-dependent lookup
// cannot confuse them with a program's own helpers of the same name.
namespace call {

template <class Holder> const Holder &held(const Holder &holder) {
  return holder;
}
template <class Holder> const Holder &held(Holder *holder) { return *holder; }

// The members again, with their arguments in the order of the old API.
template <class Holder, class... Rest>
cudaError_t bindTexture(size_t *byteOffset, const Holder &holder,
                        const void *memory, Rest... rest) {
  return call::held(holder).bind(byteOffset, memory, rest...);
}
template <class Holder, class... Rest>
cudaError_t bindTexture2D(size_t *byteOffset, const Holder &holder,
                          const void *memory, Rest... rest) {
  return call::held(holder).bind2D(byteOffset, memory, rest...);
}
template <class Holder, class Array>
cudaError_t bindArray(const Holder &holder, Array &&source,
                      detail::Format channels = nullptr) {
  return call::held(holder).bind(source, channels);
}
template <class Holder, class Array>
cudaError_t bindForeignArray(const Holder &holder, Array &&source,
                             detail::Format channels = nullptr) {
  return call::held(holder).bindForeign(source, channels);
}
template <class Holder> cudaError_t unbindTexture(const Holder &holder) {
  return call::held(holder).unbind();
}
template <class Holder>
cudaError_t alignmentOffset(size_t *byteOffset, const Holder &holder) {
  return call::held(holder).alignmentOffset(byteOffset);
}

// Replace cudaGetTextureReference and cudaGetSurfaceReference. They take an
// address: a name already failed with references.
template <class Holder>
cudaError_t getMarked(const Holder **found, const void *symbol,
                      const char *mark, cudaError_t otherwise) {
  if (!symbol || strncmp(static_cast<const char *>(symbol), mark, 4) != 0)
    return otherwise;
  *found = static_cast<const Holder *>(symbol);
  return cudaSuccess;
}
inline cudaError_t getReference(const Reference **found, const void *symbol) {
  return getMarked(found, symbol, detail::textureMark, cudaErrorInvalidTexture);
}
inline cudaError_t getReference(const SurfaceReference **found,
                                const void *symbol) {
  return getMarked(found, symbol, detail::surfaceMark, cudaErrorInvalidSurface);
}

} // namespace call
using namespace call;

// Reads a field that cudaDeviceProp no longer has; 0 if no device matches.
inline int deviceAttribute(const cudaDeviceProp &properties,
                           cudaDeviceAttr attribute) {
  int deviceCount = 0, answer = 0;
  cudaGetDeviceCount(&deviceCount);
  for (int ordinal = 0; ordinal < deviceCount; ++ordinal) {
    cudaDeviceProp other;
    if (cudaGetDeviceProperties(&other, ordinal) == cudaSuccess &&
        memcmp(&other.uuid, &properties.uuid, sizeof other.uuid) == 0)
      cudaDeviceGetAttribute(&answer, attribute, ordinal);
  }
  return answer;
}

} // namespace tex2obj

// ---- 3. Typed handles in device code ----------------------------------------

#if defined(__CUDACC__) || defined(__CUDA__)
namespace tex2obj {
namespace detail {

// For each texel: what a normalized fetch returned, and what a gather did.
template <class Floats, class Four> struct Results {
  typedef Floats Normalized;
  typedef Four Gathered;
};
#define TEX2OBJ_TEXELS(Scalar, Vector)                                         \
  __host__ __device__ Results<float, Vector##4> resultsOf(const Scalar *);     \
  __host__ __device__ Results<float1, Vector##4> resultsOf(const Vector##1 *); \
  __host__ __device__ Results<float2, Vector##4> resultsOf(const Vector##2 *); \
  __host__ __device__ Results<float3, Vector##4> resultsOf(const Vector##3 *); \
  __host__ __device__ Results<float4, Vector##4> resultsOf(const Vector##4 *);
TEX2OBJ_TEXELS(signed char, char)
TEX2OBJ_TEXELS(unsigned char, uchar)
TEX2OBJ_TEXELS(short, short)
TEX2OBJ_TEXELS(unsigned short, ushort)
TEX2OBJ_TEXELS(int, int)
TEX2OBJ_TEXELS(unsigned, uint)
TEX2OBJ_TEXELS(float, float)
#undef TEX2OBJ_TEXELS
__host__ __device__ Results<float, char4> resultsOf(const char *);
__host__ __device__ Results<void, void> resultsOf(const void *);

template <class Texel>
using ResultsOf = decltype(resultsOf(static_cast<Texel *>(nullptr)));

template <class Texel, cudaTextureReadMode> struct Returns {
  typedef Texel Fetched;
  typedef typename ResultsOf<Texel>::Gathered Gathered;
};
template <class Texel> struct Returns<Texel, cudaReadModeNormalizedFloat> {
  typedef typename ResultsOf<Texel>::Normalized Fetched;
  typedef float4 Gathered;
};

// Gathering a channel that the texel lacks gave the first one.
template <class Texel> __device__ __forceinline__ int gatherable(int channel) {
  const int channelCount =
      sizeof(typename ResultsOf<Texel>::Normalized) / sizeof(float);
  return channel < channelCount ? channel : 0;
}

#if __cplusplus >= 201402L
// A Publisher and its variable for a class template's static holder `x`, told
// apart by the member `struct x_key`. Each unit has a pair for each
// specialization that its host code names.
template <class Key> static __constant__ Object inVariable;
template <class Key, class Holder, Holder *Address>
static const Publisher publisher(*Address, inVariable<Key>);

template <class Key, class Holder, Holder *Address>
static Holder &publishing() {
  static_cast<void>(&publisher<Key, Holder, Address>);
  return *Address;
}
template <class Key, class Holder>
static __device__ __forceinline__ typename Holder::Handle published() {
  return {inVariable<Key>};
}
#define TEX2OBJ_ON_HOST(...)                                                   \
  (tex2obj::detail::publishing<struct __VA_ARGS__##_key,                       \
                               decltype(__VA_ARGS__), &__VA_ARGS__>())
#define TEX2OBJ_ON_DEVICE(...)                                                 \
  (tex2obj::detail::published<struct __VA_ARGS__##_key,                        \
                              decltype(__VA_ARGS__)>())
#endif

} // namespace detail
} // namespace tex2obj

// Adds a suffix to a name that another macro makes.
#define TEX2OBJ_PASTE(name, suffix) TEX2OBJ_PASTE_NOW(name, suffix)
#define TEX2OBJ_PASTE_NOW(name, suffix) name##suffix

// Each fetch on a Handle. It is declared beside Handle, so that templates find
// it, and then made global.
#define TEX2OBJ_LIST(...) __VA_ARGS__
#define TEX2OBJ_FETCH(fetch, Shape, Result, parameters, arguments)             \
  namespace tex2obj {                                                          \
  template <class Texel, cudaTextureReadMode Read>                             \
  __device__ __forceinline__ typename detail::Returns<Texel, Read>::Result     \
  fetch(Handle<Texel, cudaTextureType##Shape, Read> handle,                    \
        TEX2OBJ_LIST parameters) {                                             \
    return ::fetch<typename detail::Returns<Texel, Read>::Result>(             \
        handle.object, TEX2OBJ_LIST arguments);                                \
  }                                                                            \
  }                                                                            \
  using tex2obj::fetch;
// A shape's plain, Lod and Grad fetches.
#define TEX2OBJ_FETCHES(Shape, Slope, parameters, arguments)                   \
  TEX2OBJ_FETCH(tex##Shape, Shape, Fetched, parameters, arguments)             \
  TEX2OBJ_FETCH(tex##Shape##Lod, Shape, Fetched,                               \
                (TEX2OBJ_LIST parameters, float atLod),                        \
                (TEX2OBJ_LIST arguments, atLod))                               \
  TEX2OBJ_FETCH(tex##Shape##Grad, Shape, Fetched,                              \
                (TEX2OBJ_LIST parameters, Slope slopeX, Slope slopeY),         \
                (TEX2OBJ_LIST arguments, slopeX, slopeY))
TEX2OBJ_FETCH(tex1Dfetch, 1D, Fetched, (int atX), (atX))
TEX2OBJ_FETCH(tex2Dgather, 2D, Gathered,
              (float atX, float atY, int channel = 0),
              (atX, atY, detail::gatherable<Texel>(channel)))
TEX2OBJ_FETCHES(1D, float, (float atX), (atX))
TEX2OBJ_FETCHES(2D, float2, (float atX, float atY), (atX, atY))
TEX2OBJ_FETCHES(3D, float4, (float atX, float atY, float atZ), (atX, atY, atZ))
TEX2OBJ_FETCHES(1DLayered, float, (float atX, int inLayer), (atX, inLayer))
TEX2OBJ_FETCHES(2DLayered, float2, (float atX, float atY, int inLayer),
                (atX, atY, inLayer))
TEX2OBJ_FETCHES(Cubemap, float4, (float atX, float atY, float atZ),
                (atX, atY, atZ))
TEX2OBJ_FETCHES(CubemapLayered, float4,
                (float atX, float atY, float atZ, int inLayer),
                (atX, atY, atZ, inLayer))
#undef TEX2OBJ_FETCHES
#undef TEX2OBJ_FETCH
#undef TEX2OBJ_LIST
#endif // device code

#pragma pop_macro("res")
} // extern "C++"
#endif // TEX2OBJ_H
