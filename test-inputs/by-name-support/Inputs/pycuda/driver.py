"""As much of PyCUDA as tex2obj.py touches, on the fake driver."""

import ctypes
from types import SimpleNamespace
from typing import Any

fake = ctypes.CDLL("libcuda.so.1")
fake.fakeLoad.restype = fake.fakeKernel.restype = fake.fakeArray.restype = ctypes.c_void_p
fake.fakeFetched.restype = ctypes.c_char_p

address_mode = SimpleNamespace(values=dict(enumerate(["WRAP", "CLAMP", "MIRROR", "BORDER"])))
filter_mode = SimpleNamespace(values={0: "POINT", 1: "LINEAR"})
array_format = SimpleNamespace(values={0x10: "HALF", 0x20: "FLOAT"})


class LogicError(Exception):
    pass


class MemoryError(Exception):
    pass


class Array:
    def __init__(self, content: int, flags: int = 0) -> None:
        self.handle, self._flags, self._is_live = fake.fakeArray(content, flags), flags, True

    def get_descriptor_3d(self) -> Any:
        return SimpleNamespace(format=0x10, num_channels=2, flags=self._flags)

    def free(self) -> None:
        if self._is_live:
            fake.cuArrayDestroy(ctypes.c_void_p(self.handle))
        self._is_live = False

    __del__ = free


class Function:
    """Each launch returns what it fetched. Like PyCUDA's, none takes a foreign `texrefs`."""

    num_regs = 12

    def __init__(self, handle: int) -> None:
        self._handle = handle
        self.arg_format = ""

    def __call__(self, *arguments: Any, block: Any = None) -> str:
        fake.cuLaunchGrid(ctypes.c_void_p(self._handle), 1, 1)
        return str(fake.fakeFetched().decode())

    def prepare(self, arg_types: str) -> "Function":
        self.arg_format = arg_types
        return self

    prepared_call = prepared_async_call = prepared_timed_call = __call__


class Module:
    def __init__(self) -> None:
        self._handle = ctypes.c_void_p(fake.fakeLoad())

    def __del__(self) -> None:
        fake.cuModuleUnload(self._handle)

    def get_global(self, name: str) -> tuple[int, int]:
        address = ctypes.c_uint64()
        if fake.cuModuleGetGlobal_v2(ctypes.byref(address), None, self._handle, name.encode()):
            raise LogicError("named symbol not found")
        return address.value, 8

    def get_function(self, name: str) -> Function:
        return Function(fake.fakeKernel(self._handle, name.encode()))
