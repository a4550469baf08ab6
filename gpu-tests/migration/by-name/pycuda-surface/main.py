"""A surface and a texture share a volume, which is freed before the next setter."""

import numpy as np
import pycuda.autoinit
import pycuda.driver as cuda


def show(label, function, **options):
    out = np.zeros(8, np.float32)
    function(cuda.Out(out), block=(8, 1, 1), **options)
    print(label, out.tolist())


module = cuda.module_from_file("kernels.cubin")
canvas, volume = module.get_surfref("canvas"), module.get_texref("volume")
for step, mode in enumerate([cuda.filter_mode.LINEAR, cuda.filter_mode.POINT] * 2):
    volume.set_filter_mode(mode)
    show("no fetch", module.get_function("count"))
    values = np.arange(32, dtype=np.float32).reshape(2, 2, 8) + 100 * step
    array = cuda.np_to_array(values, "C", allowSurfaceBind=True)
    canvas.set_array(array)
    volume.set_array(array)
    show("painted over", module.get_function("paint"))
    show("sampled", module.get_function("sample"))
    array.free()
