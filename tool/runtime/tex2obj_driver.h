// tex2obj_driver.h: what the driver API's texture and surface references did, on top of objects.
// Each tex2objXxx stands for cuXxx. A reference is now a variable of its module, in which a launch
// stores an object: so launch with tex2objLaunchKernel, or call tex2objUpdate first.
// Written by tex2obj. You may use, change and distribute it under your own project's terms.
#ifndef TEX2OBJ_DRIVER_H
#define TEX2OBJ_DRIVER_H
#include <cuda.h> // of CUDA 11.8 or later
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
extern "C" {
#endif
#ifdef _MSC_VER
typedef struct _RTL_SRWLOCK *tex2objMutex; // as large as the lock itself
__declspec(dllimport) void __stdcall AcquireSRWLockExclusive(tex2objMutex);
__declspec(dllimport) void __stdcall ReleaseSRWLockExclusive(tex2objMutex);
#define TEX2OBJ_ACQUIRE(mutex) AcquireSRWLockExclusive((tex2objMutex)(&(mutex)))
#define TEX2OBJ_RELEASE(mutex) ReleaseSRWLockExclusive((tex2objMutex)(&(mutex)))
#define TEX2OBJ_SHARED(variable) __declspec(selectany) variable = NULL
#else
#include <pthread.h>
typedef pthread_mutex_t tex2objMutex;
#define TEX2OBJ_ACQUIRE(mutex) pthread_mutex_lock(&(mutex))
#define TEX2OBJ_RELEASE(mutex) pthread_mutex_unlock(&(mutex))
#define TEX2OBJ_SHARED(variable) __attribute__((weak, visibility("default"))) variable
#endif
#define TEX2OBJ_REJECT(ref) ((ref) ? CUDA_ERROR_INVALID_VALUE : CUDA_ERROR_INVALID_HANDLE)
#define TEX2OBJ_AT(field) offsetof(tex2objSettings, field)
typedef struct {
  CUDA_RESOURCE_DESC memory; // each member of its union starts with a handle, 0 while unbound
  CUDA_TEXTURE_DESC sampler;
  unsigned format[2], arrayFormat[2]; // a CUarray_format, and the number of channels
} tex2objSettings;
typedef struct tex2objRef { // what a CUtexref or a CUsurfref points to; reused, and never freed
  struct tex2objRef *next;
  CUcontext context;
  tex2objMutex mutex; // guards what follows. A change of `module` takes the list's too
  CUmodule module;
  CUdeviceptr variable, object, stored;       // `stored` is the object that the variable holds
  unsigned long long allocationId, contextId; // handles and addresses come back; these never do
  tex2objSettings wanted, made;               // `object` was made from the second
  int isSurface;
} tex2objRef;
TEX2OBJ_SHARED(tex2objRef *tex2objList); // one for all translation units
TEX2OBJ_SHARED(tex2objMutex tex2objListMutex);

static inline unsigned long long tex2objAllocationId(CUdeviceptr variable) { // 0 after an unload
  unsigned long long id = 0;
  return cuPointerGetAttribute(&id, CU_POINTER_ATTRIBUTE_BUFFER_ID, variable) ? 0 : id;
}
static inline void tex2objDestroy(const tex2objRef *ref, CUtexObject object) {
  if (object) (ref->isSurface ? cuSurfObjectDestroy : cuTexObjectDestroy)(object);
}
// Gives the variable's record. A new one takes the place of one whose module was unloaded.
static inline tex2objRef *tex2objRecord(CUmodule module, CUdeviceptr variable, int isSurface) {
  unsigned long long allocationId = tex2objAllocationId(variable), contextId = 0;
  tex2objRef *ref;
  CUcontext context = NULL;
  for (ref = tex2objList; ref; ref = ref->next)
    if (ref->variable == variable && ref->allocationId == allocationId) return ref;
  cuPointerGetAttribute(&context, CU_POINTER_ATTRIBUTE_CONTEXT, variable);
#if CUDA_VERSION >= 12000
  cuCtxGetId(context, &contextId);
#endif
  for (ref = tex2objList; ref; ref = ref->next)
    if (ref->context == context && ref->allocationId != tex2objAllocationId(ref->variable)) break;
  if (!ref && !(ref = (tex2objRef *)calloc(1, sizeof *ref))) return NULL;
  if (!ref->module) ref->context = context, ref->next = tex2objList, tex2objList = ref;
  TEX2OBJ_ACQUIRE(ref->mutex);
  if (contextId && ref->contextId == contextId && !cuCtxPushCurrent(context)) {
    if (ref->object != ref->stored) tex2objDestroy(ref, ref->object);
    tex2objDestroy(ref, ref->stored); // in a newer context, these numbers would be another's
    cuCtxPopCurrent(NULL);
  }
  memset(&ref->wanted, 0, sizeof ref->wanted); // the driver's defaults ignore the declaration
  ref->wanted.format[0] = CU_AD_FORMAT_FLOAT, ref->wanted.format[1] = 1;
  for (int dim = 0; dim < 3; ++dim) ref->wanted.sampler.addressMode[dim] = CU_TR_ADDRESS_MODE_CLAMP;
  ref->module = module, ref->variable = variable, ref->object = ref->stored = 0;
  ref->allocationId = allocationId, ref->contextId = contextId, ref->isSurface = isSurface;
  memcpy(&ref->made, &ref->wanted, sizeof ref->made);
  TEX2OBJ_RELEASE(ref->mutex);
  return ref;
}
static inline CUresult tex2objFind(void *result, CUmodule module, const char *name, int isSurface) {
  if (!result || !name || !*name) return CUDA_ERROR_INVALID_VALUE;
  char *marker = (char *)malloc(strlen(name) + sizeof "_is_texture"); // a variable that tells kinds
  if (!marker) return CUDA_ERROR_OUT_OF_MEMORY;
  memcpy(marker, name, strlen(name) + 1);
  memcpy(marker + strlen(name), isSurface ? "_is_surface" : "_is_texture", sizeof "_is_texture");
  CUdeviceptr variable = 0;
  CUresult error = cuModuleGetGlobal(&variable, NULL, module, marker);
  free(marker);
  if (error || (error = cuModuleGetGlobal(&variable, NULL, module, name))) return error;
  TEX2OBJ_ACQUIRE(tex2objListMutex);
  const void *ref = tex2objRecord(module, variable, isSurface);
  TEX2OBJ_RELEASE(tex2objListMutex);
  return memcpy(result, &ref, sizeof ref), ref ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}
// Replaces the object, unless that fails. The one that kernels may be reading stays alive.
static inline CUresult tex2objMake(tex2objRef *ref, const tex2objSettings *from) {
  CUDA_RESOURCE_DESC memory = from->memory;
  if (memory.resType >= CU_RESOURCE_TYPE_LINEAR) // `pitch2D` starts as `linear` does
    memcpy(&memory.res.linear.format, from->format, sizeof from->format);
  else if (memory.res.array.hArray && memcmp(from->format, from->arrayFormat, sizeof from->format))
    return CUDA_ERROR_NOT_SUPPORTED; // an object reads an array in the array's own format
  CUtexObject object = 0;
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED; // a bind was legal during a capture
  CUresult error = cuCtxPushCurrent(ref->context);
  if (error) return error;
  cuThreadExchangeStreamCaptureMode(&mode);
  if (memory.res.array.hArray)
    error = ref->isSurface ? cuSurfObjectCreate(&object, &memory)
                           : cuTexObjectCreate(&object, &memory, &from->sampler, NULL);
  if (!error && ref->object != ref->stored) tex2objDestroy(ref, ref->object);
  if (!error) ref->object = object, memcpy(&ref->made, from, sizeof *from);
  return cuThreadExchangeStreamCaptureMode(&mode), cuCtxPopCurrent(NULL), error;
}
static inline CUresult tex2objStore(tex2objRef *ref, CUstream stream) {
  const int changed = memcmp(&ref->wanted, &ref->made, sizeof ref->made);
  CUstreamCaptureStatus capturing; // graphs never took a kernel that uses references
  if ((!changed && ref->object == ref->stored) || cuStreamIsCapturing(stream, &capturing) ||
      capturing || ref->allocationId != tex2objAllocationId(ref->variable))
    return CUDA_SUCCESS;
  CUresult error = changed ? tex2objMake(ref, &ref->wanted) : CUDA_SUCCESS;
  if (error || ref->object == ref->stored || (error = cuCtxPushCurrent(ref->context))) return error;
  error = cuCtxSynchronize(); // queued launches keep their binding
  if (!error) error = cuMemcpyHtoD(ref->variable, &ref->object, sizeof ref->object);
  if (!error) tex2objDestroy(ref, ref->stored), ref->stored = ref->object;
  if (!error) error = cuStreamSynchronize(NULL); // another stream could overtake the copy
  return cuCtxPopCurrent(NULL), error;
}
// Prepares the references of the function's module for a launch. Waits only if an object changes.
static inline CUresult tex2objUpdate(CUfunction f, CUstream stream) {
  CUmodule module = NULL;
  CUresult error = CUDA_SUCCESS;
  if (cuFuncGetModule(&module, f)) return CUDA_SUCCESS; // the launch will say what is wrong
  TEX2OBJ_ACQUIRE(tex2objListMutex);
  for (tex2objRef *ref = tex2objList; ref && !error; ref = ref->next) {
    if (ref->module != module) continue;
    TEX2OBJ_RELEASE(tex2objListMutex), TEX2OBJ_ACQUIRE(ref->mutex);
    error = tex2objStore(ref, stream);
    TEX2OBJ_RELEASE(ref->mutex), TEX2OBJ_ACQUIRE(tex2objListMutex);
  }
  return TEX2OBJ_RELEASE(tex2objListMutex), error;
}
// A failure keeps the earlier binding. An array's object is made now, while the array exists, and
// is always a new one, since a destroyed array's handle comes back.
static inline CUresult tex2objBind(void *handle, CUresourcetype type, CUdeviceptr memory,
                                   size_t width, size_t height, size_t pitch, const void *format,
                                   int takesFormat) {
  tex2objRef *ref = (tex2objRef *)handle;
  tex2objSettings next;
  TEX2OBJ_ACQUIRE(ref->mutex);
  memcpy(&next, &ref->wanted, sizeof next), memset(&next.memory, 0, sizeof next.memory);
  next.memory.resType = type, next.memory.res.pitch2D.devPtr = memory;
  next.memory.res.pitch2D.width = width, next.memory.res.pitch2D.height = height;
  next.memory.res.pitch2D.pitchInBytes = pitch;
  if (format) memcpy(next.format, format, 8), memcpy(next.arrayFormat, format, 8); // two ints
  const int isNew = type < CU_RESOURCE_TYPE_LINEAR || memcmp(&next, &ref->made, sizeof next);
  const CUresult error = isNew ? tex2objMake(ref, &next) : CUDA_SUCCESS;
  if (!takesFormat) memcpy(next.format, ref->wanted.format, sizeof next.format);
  if (!error) memcpy(&ref->wanted, &next, sizeof next);
  return TEX2OBJ_RELEASE(ref->mutex), error;
}
static inline CUresult tex2objBindArray(void *handle, CUarray array, CUmipmappedArray levels,
                                        unsigned flags) {
  tex2objRef *ref = (tex2objRef *)handle;
  CUDA_ARRAY3D_DESCRIPTOR shape;
  if (!ref || (!array && !levels)) return CUDA_ERROR_INVALID_HANDLE;
  CUresult error = levels ? cuMipmappedArrayGetLevel(&array, levels, 0) : CUDA_SUCCESS;
  if (error || (error = cuArray3DGetDescriptor(&shape, array))) return error;
  if (ref->isSurface ? flags || !(shape.Flags & CUDA_ARRAY3D_SURFACE_LDST) : flags > 1)
    return CUDA_ERROR_INVALID_VALUE;
  return tex2objBind(ref, levels ? CU_RESOURCE_TYPE_MIPMAPPED_ARRAY : CU_RESOURCE_TYPE_ARRAY,
                     levels ? (size_t)levels : (size_t)array, 0, 0, 0, &shape.Format,
                     flags || ref->isSurface);
}
static inline CUresult tex2objTexRefSetAddress(size_t *offset, CUtexref ref, CUdeviceptr memory,
                                               size_t bytes) {
  int alignment = 512;
  cuDeviceGetAttribute(&alignment, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, 0);
  const size_t skipped = memory % (size_t)alignment;
  if (!ref || (skipped && !offset)) return TEX2OBJ_REJECT(ref);
  if (offset) *offset = skipped;
  return tex2objBind(ref, CU_RESOURCE_TYPE_LINEAR, memory - skipped, bytes + skipped, 0, 0, 0, 0);
}
static inline CUresult tex2objTexRefSetAddress2D(CUtexref ref, const CUDA_ARRAY_DESCRIPTOR *shape,
                                                 CUdeviceptr memory, size_t pitch) {
  if (!ref || !shape) return TEX2OBJ_REJECT(ref);
  const unsigned type = shape->Format; // integers are 1, 2, 3 and 8, 9, 10; floats 16 and 32
  const unsigned bytes = type >= 16 ? type / 16 * 2 : 1u << (type >= 8 ? type : type - 1) % 4;
  if (shape->Width * shape->NumChannels * bytes > pitch) return CUDA_ERROR_INVALID_VALUE;
  if (shape->Height == 1) pitch = (pitch + 511) / 512 * 512; // a single row could have any pitch
  return tex2objBind(ref, CU_RESOURCE_TYPE_PITCH2D, memory, shape->Width, shape->Height, pitch,
                     &shape->Format, 1);
}
static inline void tex2objUnbind(const void *array) { // as the driver did for a destroyed array
  TEX2OBJ_ACQUIRE(tex2objListMutex);
  tex2objRef *ref = tex2objList;
  for (TEX2OBJ_RELEASE(tex2objListMutex); ref; TEX2OBJ_RELEASE(ref->mutex), ref = ref->next) {
    TEX2OBJ_ACQUIRE(ref->mutex);
    if (ref->wanted.memory.res.array.hArray == array) ref->wanted.memory.res.array.hArray = NULL;
  }
}
// Writes a setting from `in`, or reads it into `out`. With neither, the caller's value was invalid.
static inline CUresult tex2objCopy(void *ref, size_t at, const void *in, void *out, size_t bytes) {
  if (!ref || (!in && !out)) return TEX2OBJ_REJECT(ref);
  char *field = (char *)&((tex2objRef *)ref)->wanted + at;
  TEX2OBJ_ACQUIRE(((tex2objRef *)ref)->mutex), memcpy(in ? field : out, in ? in : field, bytes);
  return TEX2OBJ_RELEASE(((tex2objRef *)ref)->mutex), CUDA_SUCCESS;
}
static inline CUresult tex2objBound(void *result, void *ref, CUresourcetype type) {
  CUDA_RESOURCE_DESC now;
  if (!result || tex2objCopy(ref, 0, NULL, &now, sizeof now)) return TEX2OBJ_REJECT(ref);
  const int isAddress = type == CU_RESOURCE_TYPE_LINEAR && now.resType >= type; // or pitched
  if (!isAddress && (now.resType != type || !now.res.array.hArray)) return CUDA_ERROR_INVALID_VALUE;
  return memcpy(result, &now.res, sizeof(CUdeviceptr)), CUDA_SUCCESS;
}
// clang-format off: the calls themselves, each with little to do
#define TEX2OBJ_SETTING(Name, In, Out, field, isValid) /* cuTexRefSetName and cuTexRefGetName */ \
  static inline CUresult tex2objTexRefSet##Name(CUtexref ref, In value) { \
    return tex2objCopy(ref, TEX2OBJ_AT(field), (isValid) ? &value : NULL, NULL, sizeof value); } \
  static inline CUresult tex2objTexRefGet##Name(Out *value, CUtexref ref) { \
    return tex2objCopy(ref, TEX2OBJ_AT(field), NULL, value, sizeof *value); }
TEX2OBJ_SETTING(Flags, unsigned, unsigned, sampler.flags, value < 64)
TEX2OBJ_SETTING(FilterMode, CUfilter_mode, CUfilter_mode, sampler.filterMode, 1)
TEX2OBJ_SETTING(MipmapFilterMode, CUfilter_mode, CUfilter_mode, sampler.mipmapFilterMode,
                !(value & ~1))
TEX2OBJ_SETTING(MipmapLevelBias, float, float, sampler.mipmapLevelBias, 1)
TEX2OBJ_SETTING(MaxAnisotropy, unsigned, int, sampler.maxAnisotropy, 1)
static inline CUresult tex2objTexRefSetFormat(CUtexref ref, CUarray_format format, int channels) {
  const int both[2] = {(int)format, channels}, isValid = (unsigned)channels < 3 || channels == 4;
  return tex2objCopy(ref, TEX2OBJ_AT(format), isValid ? both : NULL, NULL, sizeof both); }
static inline CUresult tex2objTexRefGetFormat(CUarray_format *format, int *count, CUtexref ref) {
  tex2objCopy(ref, TEX2OBJ_AT(format[0]), NULL, format, 4); // either may be null
  return ref && !count ? CUDA_SUCCESS : tex2objCopy(ref, TEX2OBJ_AT(format[1]), NULL, count, 4); }
static inline CUresult tex2objTexRefSetAddressMode(CUtexref ref, int dim, CUaddress_mode mode) {
  return tex2objCopy(ref, TEX2OBJ_AT(sampler) + 4 * dim, dim >= 0 && dim < 3 ? &mode : 0, 0, 4); }
static inline CUresult tex2objTexRefGetAddressMode(CUaddress_mode *mode, CUtexref ref, int dim) {
  return tex2objCopy(ref, TEX2OBJ_AT(sampler) + 4 * dim, 0, dim >= 0 && dim < 3 ? mode : 0, 4); }
static inline CUresult tex2objTexRefSetMipmapLevelClamp(CUtexref ref, float low, float high) {
  const float both[2] = {low, high};
  return tex2objCopy(ref, TEX2OBJ_AT(sampler.minMipmapLevelClamp), both, NULL, sizeof both); }
static inline CUresult tex2objTexRefGetMipmapLevelClamp(float *low, float *high, CUtexref ref) {
  tex2objCopy(ref, TEX2OBJ_AT(sampler.minMipmapLevelClamp), NULL, high ? low : NULL, 4);
  return tex2objCopy(ref, TEX2OBJ_AT(sampler.maxMipmapLevelClamp), NULL, low ? high : NULL, 4); }
static inline CUresult tex2objTexRefSetBorderColor(CUtexref ref, float *color) {
  return tex2objCopy(ref, TEX2OBJ_AT(sampler.borderColor), color, NULL, 4 * sizeof *color); }
static inline CUresult tex2objTexRefGetBorderColor(float *color, CUtexref ref) {
  return tex2objCopy(ref, TEX2OBJ_AT(sampler.borderColor), NULL, color, 4 * sizeof *color); }
static inline CUresult tex2objModuleGetTexRef(CUtexref *ref, CUmodule module, const char *name) {
  return tex2objFind(ref, module, name, 0); }
static inline CUresult tex2objModuleGetSurfRef(CUsurfref *ref, CUmodule module, const char *name) {
  return tex2objFind(ref, module, name, 1); }
static inline CUresult tex2objTexRefSetArray(CUtexref ref, CUarray array, unsigned flags) {
  return tex2objBindArray(ref, array, NULL, flags); }
static inline CUresult tex2objSurfRefSetArray(CUsurfref ref, CUarray array, unsigned flags) {
  return tex2objBindArray(ref, array, NULL, flags); }
static inline CUresult tex2objTexRefSetMipmappedArray(CUtexref ref, CUmipmappedArray levels,
    unsigned flags) { return tex2objBindArray(ref, NULL, levels, flags); }
static inline CUresult tex2objTexRefGetAddress(CUdeviceptr *memory, CUtexref ref) {
  return tex2objBound(memory, ref, CU_RESOURCE_TYPE_LINEAR); }
static inline CUresult tex2objTexRefGetArray(CUarray *array, CUtexref ref) {
  return tex2objBound(array, ref, CU_RESOURCE_TYPE_ARRAY); }
static inline CUresult tex2objSurfRefGetArray(CUarray *array, CUsurfref ref) {
  return tex2objBound(array, ref, CU_RESOURCE_TYPE_ARRAY); }
static inline CUresult tex2objTexRefGetMipmappedArray(CUmipmappedArray *levels, CUtexref ref) {
  return tex2objBound(levels, ref, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY); }
static inline CUresult tex2objArrayDestroy(CUarray array) {
  return tex2objUnbind(array), cuArrayDestroy(array); }
static inline CUresult tex2objMipmappedArrayDestroy(CUmipmappedArray levels) {
  return tex2objUnbind(levels), cuMipmappedArrayDestroy(levels); }
static inline CUresult tex2objParamSetTexRef(CUfunction f, int unit, CUtexref ref) {
  CUdeviceptr bound = 0;
  (void)unit, tex2objCopy(ref, TEX2OBJ_AT(memory.res), NULL, &bound, sizeof bound);
  return f && bound ? CUDA_SUCCESS : TEX2OBJ_REJECT(f && ref); }
#define TEX2OBJ_LAUNCH(f, on, call) CUresult bad = tex2objUpdate(f, on); return bad ? bad : call
static inline CUresult tex2objLaunchKernel(CUfunction f, unsigned gx, unsigned gy, unsigned gz,
    unsigned bx, unsigned by, unsigned bz, unsigned bytes, CUstream on, void **args, void **extra) {
  TEX2OBJ_LAUNCH(f, on, cuLaunchKernel(f, gx, gy, gz, bx, by, bz, bytes, on, args, extra)); }
static inline CUresult tex2objLaunchCooperativeKernel(CUfunction f, unsigned gx, unsigned gy,
    unsigned gz, unsigned bx, unsigned by, unsigned bz, unsigned bytes, CUstream on, void **args) {
  TEX2OBJ_LAUNCH(f, on, cuLaunchCooperativeKernel(f, gx, gy, gz, bx, by, bz, bytes, on, args)); }
static inline CUresult tex2objLaunchKernelEx(const CUlaunchConfig *c, CUfunction f, void **args,
    void **extra) { TEX2OBJ_LAUNCH(f, c ? c->hStream : 0, cuLaunchKernelEx(c, f, args, extra)); }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static inline CUresult tex2objLaunchGridAsync(CUfunction f, int width, int height, CUstream on) {
  TEX2OBJ_LAUNCH(f, on, cuLaunchGridAsync(f, width, height, on)); }
static inline CUresult tex2objLaunchGrid(CUfunction f, int width, int height) {
  TEX2OBJ_LAUNCH(f, NULL, cuLaunchGrid(f, width, height)); }
static inline CUresult tex2objLaunch(CUfunction f) { TEX2OBJ_LAUNCH(f, NULL, cuLaunch(f)); }
#pragma GCC diagnostic pop
#ifdef __cplusplus
}
#endif
#endif
