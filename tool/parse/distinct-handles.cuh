// Gives each reference's handle a type of its own, in the check's parse alone.
// It can be fetched from as the real one can, but no other handle becomes it.

template <int Id, class Handle> struct __tex2obj_distinct : Handle {};
template <int Id> struct __tex2obj_distinct<Id, cudaTextureObject_t> {
  __tex2obj_distinct() = default;
  // The literal 0 that a call on the host passes.
  __host__ __device__ __tex2obj_distinct(decltype(nullptr));
  __host__ __device__ operator cudaTextureObject_t() const;
};
template <int Id> struct __tex2obj_only {
  template <class Handle> using For = __tex2obj_distinct<Id, Handle>;
  template <class Handle> __host__ __device__ static For<Handle> wrap(Handle);
};
