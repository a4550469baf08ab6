// Part of tex2obj.h: keeps a holder's object in a __device__ variable, for device code that no
// parameter can reach. Each change waits for the device, since queued kernels would see it.
#ifndef TEX2OBJ_VARIABLES_H
#define TEX2OBJ_VARIABLES_H
#pragma pack(push, 8)
extern "C++" {
namespace tex2obj {
namespace detail {
struct Variable { // in a list; each shared library may have a CUDA runtime of its own to copy with
  cudaError_t(CUDARTAPI *copy)(const void *, const void *, size_t, size_t, cudaMemcpyKind);
  const void *symbol;
  const Variable *next;
};
inline cudaError_t storeObject(const Holder &holder, Binding *here) {
  Object stored = here ? (Lock{holder.busy}, here->published) : 0, wanted;
  while ((wanted = holder.objectIn(here, false)) != stored) { // again, if another thread changed it
    cudaError_t failure = cudaDeviceSynchronize();
    auto each = static_cast<const Variable *>((Lock{holder.busy}, holder.variables));
    for (; each; each = each->next)
      if (!failure && each->symbol)
        failure = each->copy(each->symbol, &wanted, sizeof wanted, 0, cudaMemcpyHostToDevice);
    if (!failure) failure = cudaDeviceSynchronize(); // the copy may return before it arrives
    Lock{holder.busy}, here->published = stored = failure ? ~0ull : wanted;
    if (failure) return failure;
  }
  return cudaSuccess;
}
inline cudaError_t storeEverywhere(const State &state) { // all devices share the sampler fields
  const Holder &holder = static_cast<const Holder &>(state);
  const cudaTextureDesc wanted = holder.sampler();
  Binding *const here = holder.binding(false);
  cudaError_t failure = storeObject(holder, here);
  for (Binding *each = holder.bindings; each && !failure; each = each->next) {
    const Recipe bound = (Lock{holder.busy}, each->bound);
    if (each == here || !bound.memory) continue;
    if (bound.object && !memcmp(&bound.sampler, &wanted, sizeof wanted)) continue;
    int home = 0;
    if (cudaGetDevice(&home) || (home != each->device && cudaSetDevice(each->device)))
      return cudaPeekAtLastError();
    failure = storeObject(holder, holder.binding());
    if (home != each->device) cudaSetDevice(home);
  }
  return failure;
}
template <class Any> Any &follow(Any &holder, const Variable &first) {
  const Lock lock(holder.busy);
  holder.variables = &first;
  holder.publisher = storeEverywhere;
  return holder;
}
} // namespace detail
struct Publisher : detail::Variable { // links a holder with its variable
  template <class Symbol>
  Publisher(const detail::Holder &holder, const Symbol &variable,
            decltype(copy) with = cudaMemcpyToSymbol)
      : Variable{with, &variable, static_cast<const Variable *>(holder.variables)} {
    follow(holder, *this);
  }
  Publisher(Variable &list, Variable own) : Variable{own.copy, own.symbol, list.next} {
    list.next = this;
  }
};
#if (defined(__CUDACC__) || defined(__CUDA__)) &&                                                  \
    (__cplusplus >= 201402L || (defined(_MSVC_LANG) && _MSVC_LANG >= 201402L))
// A class template's static holder `x` is told apart by its sibling `struct x_key`. Each unit has a
// variable for each specialization that its host code names, listed before any holder is made.
namespace detail {
template <class Key> static __device__ Object inVariable;
template <class Key> Variable variablesOf = {};
template <class Key>
static const Publisher publisher(variablesOf<Key>, {cudaMemcpyToSymbol, &inVariable<Key>, nullptr});
template <class Key, class Any> static Any &onHost(Any &holder) {
  static_cast<void>(&publisher<Key>);
  return follow(holder, variablesOf<Key>);
}
template <class Key, class Any> static __device__ typename Any::Handle onDevice() {
  return {inVariable<Key>};
}
} // namespace detail
#define TEX2OBJ_ON_HOST(...) (tex2obj::detail::onHost<struct __VA_ARGS__##_key>(__VA_ARGS__))
#define TEX2OBJ_ON_DEVICE(...)                                                                     \
  (tex2obj::detail::onDevice<struct __VA_ARGS__##_key, decltype(__VA_ARGS__)>())
#endif
} // namespace tex2obj
#define TEX2OBJ_PASTE(name, suffix) TEX2OBJ_PASTE_NOW(name, suffix) // for a name that a macro makes
#define TEX2OBJ_PASTE_NOW(name, suffix) name##suffix
} // extern "C++"
#pragma pack(pop)
#endif
