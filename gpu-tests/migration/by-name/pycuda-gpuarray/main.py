"""Linear memory through GPUArray's two methods, with offsets and errors."""

import numpy as np
import pycuda.autoinit
import pycuda.driver as cuda
from pycuda import gpuarray


def show(label, function, **options):
    out = np.zeros(8, np.float32)
    function(cuda.Out(out), block=(8, 1, 1), **options)
    print(label, out.tolist())


module = cuda.module_from_file("kernels.cubin")
table, pairs, doubles = map(module.get_texref, ["table", "pairs", "doubles"])
floats = gpuarray.to_gpu(np.arange(256, dtype=np.float32))
shorts = gpuarray.to_gpu(np.arange(-8, 8, dtype=np.int16))
wide = gpuarray.to_gpu(np.arange(8) / 4)

print(floats.bind_to_texref(table), table.get_address() == floats.ptr)
show("floats", module.get_function("readTable"))
print(floats[130:134].bind_to_texref(table, allow_offset=True))
show("slice", module.get_function("readTable"))
shorts.bind_to_texref_ext(pairs, channels=2)
show("pairs", module.get_function("readPairs"))
wide.bind_to_texref_ext(doubles, allow_double_hack=True)
show("doubles", module.get_function("readDoubles"))

for attempt in (
    lambda: floats[1:].bind_to_texref(table),
    lambda: module.get_texref("table".upper()),
    lambda: module.get_surfref("table"),
    lambda: table.set_format(cuda.array_format.FLOAT, 3),
    lambda: table.get_array(),
):
    try:
        attempt()
    except cuda.Error as error:
        print(type(error).__name__)
