"""PyCUDA's texture and surface references, on top of objects.

A reference is now a variable of its module, in which a launch stores an object. Wrap each module
as soon as it is made, and take its references and functions from the wrapper:

    module = tex2obj.Module(module)

Written by tex2obj. You may use, change and distribute it under your own project's terms.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import struct
import sys
import threading
import weakref
from typing import Any, Callable, Iterator, NamedTuple, Sequence

import pycuda.driver as cuda

_driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
_u64 = ctypes.c_uint64

# From cuda.h.
_ARRAY, _LINEAR, _PITCH_2D = 0, 2, 3
_POINTER_CONTEXT, _POINTER_BUFFER_ID, _TEXTURE_ALIGNMENT, _SURFACE_LDST = 1, 7, 14, 2
_CLAMP, _FLOAT = 1, 0x20
_FORMAT_BYTES = {1: 1, 2: 2, 3: 4, 8: 1, 9: 2, 10: 4, 0x10: 2, _FLOAT: 4}


def _call(name: str, *arguments: Any) -> None:
    error = getattr(_driver, name)(*arguments)
    if error:
        text = ctypes.c_char_p(b"unknown error")
        _driver.cuGetErrorString(error, ctypes.byref(text))
        kind = cuda.MemoryError if error == 2 else cuda.LogicError
        raise kind(f"{name} failed: {(text.value or b'').decode()}")


def _require(is_valid: object, call: str) -> None:
    if not is_valid:
        raise cuda.LogicError(f"{call} failed: invalid argument")


def _pointer_attribute(address: int, attribute: int) -> int:
    value = _u64()
    failed = _driver.cuPointerGetAttribute(ctypes.byref(value), attribute, _u64(address))
    return 0 if failed else value.value


def _free_array(reference: Callable[[], Any]) -> None:
    array = reference()
    array.tex2obj_freed = True
    type(array).free(array)


class _Settings(NamedTuple):
    """All that an object is made from. The driver's defaults ignore the declaration."""

    kind: int = _ARRAY
    memory: int = 0  # An array's handle or an address; 0 while unbound.
    extent: tuple[int, int, int] = (0, 0, 0)  # Bytes; or width, height and pitch.
    format: tuple[int, int] = (_FLOAT, 1)
    address_modes: tuple[int, ...] = (_CLAMP,) * 3
    filter_mode: int = 0
    flags: int = 0


class _Reference:
    _object_type = ""

    def __init__(self, module: Any, variable: int) -> None:
        self._module = module  # Stays loaded, as it did for a reference.
        self._variable = variable
        self._context = _pointer_attribute(variable, _POINTER_CONTEXT)
        self._allocation = _pointer_attribute(variable, _POINTER_BUFFER_ID)
        self._lock = threading.RLock()
        self._array: Any = None
        self._array_format = (0, 0)
        self._wanted = self._made = _Settings()
        self._object = self._stored = 0  # The first is from `_made`; the variable holds the second.

    def __del__(self) -> None:
        # A destroyed context took its objects along, and their numbers may be another's by now.
        with contextlib.suppress(Exception):
            if self._allocation == _pointer_attribute(self._variable, _POINTER_BUFFER_ID):
                self._make(_Settings())
                self._store()

    @contextlib.contextmanager
    def _in_context(self) -> Iterator[None]:
        _call("cuCtxPushCurrent_v2", _u64(self._context))
        try:
            yield
        finally:
            _driver.cuCtxPopCurrent_v2(ctypes.byref(_u64()))

    def _destroy(self, handle: int) -> None:
        if handle:
            _call(f"cu{self._object_type}Destroy", _u64(handle))

    def _make(self, new: _Settings) -> None:
        """Replaces the object, unless that fails. The one that kernels may read stays alive."""
        channels = (0, 0) if new.kind == _ARRAY else new.format
        memory = struct.pack("I4xQ2I3Q96x", new.kind, new.memory, *channels, *new.extent)
        sampler = struct.pack("5I84x", *new.address_modes, new.filter_mode, new.flags)
        rest = (sampler, None) if self._object_type == "TexObject" else ()
        made = _u64()
        with self._in_context():
            if new.memory:
                _call(f"cu{self._object_type}Create", ctypes.byref(made), memory, *rest)
            if self._object != self._stored:
                self._destroy(self._object)
        self._object, self._made = made.value, new

    def _store(self) -> None:
        if self._object != self._stored:
            with self._in_context():
                _call("cuCtxSynchronize")  # Queued launches keep their binding.
                handle = struct.pack("Q", self._object)
                _call("cuMemcpyHtoD_v2", _u64(self._variable), handle, _u64(len(handle)))
                old, self._stored = self._stored, self._object
                self._destroy(old)
                _call("cuStreamSynchronize", None)  # Another stream could overtake the copy.

    def _update(self) -> None:
        with self._lock:
            if self._wanted != self._made:
                if getattr(self._array, "tex2obj_freed", False):
                    self._bind(None, memory=0)
                elif self._array is not None and self._wanted.format != self._array_format:
                    raise cuda.LogicError("a texture's format must be that of its array")
                else:
                    self._make(self._wanted)
            self._store()

    def _set(self, **changes: Any) -> None:
        with self._lock:
            self._wanted = self._wanted._replace(**changes)

    def _bind(self, array: Any, **changes: Any) -> None:
        """A failure keeps the earlier binding."""
        with self._lock:
            new = self._wanted._replace(**changes)
            if array is not self._array or new != self._made:  # A freed array's handle comes back.
                self._make(new)
            self._wanted, self._array, self._array_format = new, array, new.format

    def set_array(self, array: Any) -> None:
        shape = array.get_descriptor_3d()
        # An object made from a freed array would crash the driver, so `free` leaves a mark.
        array.free = functools.partial(_free_array, weakref.ref(array))
        channels = (int(shape.format), shape.num_channels)
        self._bind(array, kind=_ARRAY, memory=array.handle, extent=(0, 0, 0), format=channels)

    def get_array(self) -> Any:
        _require(self._array is not None and not hasattr(self._array, "tex2obj_freed"), "get_array")
        return self._array


class SurfaceReference(_Reference):
    """Stands for pycuda.driver.SurfaceReference."""

    _object_type = "SurfObject"

    def set_array(self, array: Any, flags: int = 0) -> None:
        _require(not flags and array.get_descriptor_3d().flags & _SURFACE_LDST, "set_array")
        super().set_array(array)


class TextureReference(_Reference):
    """Stands for pycuda.driver.TextureReference. Settings take effect at the next launch."""

    _object_type = "TexObject"

    def set_address(self, devptr: Any, bytes: int, allow_offset: bool = False) -> int:
        alignment = ctypes.c_int()
        _call("cuDeviceGetAttribute", ctypes.byref(alignment), _TEXTURE_ALIGNMENT, 0)
        offset = int(devptr) % alignment.value
        self._bind(None, kind=_LINEAR, memory=int(devptr) - offset, extent=(bytes + offset, 0, 0))
        if offset and not allow_offset:
            raise cuda.LogicError("texture binding resulted in offset, but allow_offset was false")
        return offset

    def set_address_2d(self, devptr: Any, descr: Any, pitch: int) -> None:
        channels = (int(descr.format), descr.num_channels)
        row = descr.width * descr.num_channels * _FORMAT_BYTES.get(channels[0], 0)
        _require(row <= pitch, "set_address_2d")
        if descr.height == 1:  # A single row could have any pitch.
            pitch += -pitch % 512
        extent = (descr.width, descr.height, pitch)
        self._bind(None, kind=_PITCH_2D, memory=int(devptr), extent=extent, format=channels)

    def set_format(self, fmt: int, num_packed_components: int) -> None:
        _require(num_packed_components in (0, 1, 2, 4), "set_format")
        self._set(format=(int(fmt), num_packed_components))

    def set_address_mode(self, dim: int, am: int) -> None:
        _require(0 <= dim < 3, "set_address_mode")
        modes = self._wanted.address_modes
        self._set(address_modes=tuple(int(am) if i == dim else modes[i] for i in range(3)))

    def set_filter_mode(self, fm: int) -> None:
        self._set(filter_mode=int(fm))

    def set_flags(self, flags: int) -> None:
        _require(0 <= flags < 64, "set_flags")
        self._set(flags=flags)

    def get_address(self) -> int:
        _require(self._wanted.kind != _ARRAY, "get_address")
        return self._wanted.memory

    def get_format(self) -> tuple[Any, int]:
        return cuda.array_format.values[self._wanted.format[0]], self._wanted.format[1]

    def get_address_mode(self, dim: int) -> Any:
        _require(0 <= dim < 3, "get_address_mode")
        return cuda.address_mode.values[self._wanted.address_modes[dim]]

    def get_filter_mode(self) -> Any:
        return cuda.filter_mode.values[self._wanted.filter_mode]

    def get_flags(self) -> int:
        return self._wanted.flags


class Function:
    """Stands for pycuda.driver.Function. A launch updates all references of its module first."""

    def __init__(self, module: Module, function: Any) -> None:
        self._module, self._function = module, function

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._function, name)
        is_launch = name.startswith(("prepared_", "launch", "_launch"))
        return functools.partial(self._launch, found) if is_launch else found

    def _launch(self, launch: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        self._module.update()
        return launch(*arguments, **options)

    def __call__(self, *arguments: Any, texrefs: Sequence[Any] = (), **options: Any) -> Any:
        return self._launch(self._function, *arguments, **options)

    def prepare(self, arg_types: Any, texrefs: Sequence[Any] | None = None) -> Function:
        self._function.prepare(arg_types)
        return self

    def param_set_texref(self, texref: TextureReference) -> None:
        """Has nothing to do."""


class Module:
    """Wraps a SourceModule, or a module that was loaded from a file or a buffer."""

    def __init__(self, module: Any) -> None:
        self._module = module
        self._references: dict[str, _Reference] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)

    def _find(self, name: str, kind: type[_Reference], marker: str) -> Any:
        if name + marker not in self._references:
            self._module.get_global(name + marker)  # Raises unless `name` is of this kind.
            found = kind(self._module, int(self._module.get_global(name)[0]))
            self._references.setdefault(name + marker, found)
        return self._references[name + marker]

    def get_texref(self, name: str) -> TextureReference:
        found: TextureReference = self._find(name, TextureReference, "_is_texture")
        return found

    def get_surfref(self, name: str) -> SurfaceReference:
        found: SurfaceReference = self._find(name, SurfaceReference, "_is_surface")
        return found

    def get_function(self, name: str) -> Function:
        return Function(self, self._module.get_function(name))

    def update(self) -> None:
        """Prepares the references for a launch. Waits for the device only if an object changes."""
        for reference in list(self._references.values()):
            reference._update()
