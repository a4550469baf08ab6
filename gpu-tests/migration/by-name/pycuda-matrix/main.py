"""Arrays through PyCUDA's helpers, with late setters. CUDA 13 compiles it by SourceModule."""

import os

import numpy as np
import pycuda.autoinit
import pycuda.driver as cuda
from pycuda.compiler import SourceModule


def show(label, function, **options):
    out = np.zeros(8, np.float32)
    function(cuda.Out(out), block=(8, 1, 1), **options)
    print(label, out.tolist())


def load():
    if os.path.exists("kernels.cubin"):
        return cuda.module_from_file("kernels.cubin")
    with open("kernels.cu") as source:
        return SourceModule(source.read())


module = load()
sweep = module.get_function("sweep")
image = module.get_texref("image")
matrix = np.arange(12, dtype=np.float32).reshape(3, 4)
show("unbound", sweep)
for order in "CF":
    cuda.matrix_to_texref(matrix, image, order=order)
    show(order, sweep, texrefs=[image])
image.set_filter_mode(cuda.filter_mode.LINEAR)
show("filtered", sweep)
image.set_flags(cuda.TRSF_NORMALIZED_COORDINATES)
image.set_address_mode(0, cuda.address_mode.WRAP)
show("wrapped", sweep)
print(image.get_filter_mode(), image.get_address_mode(0), image.get_address_mode(1))
print(image.get_flags(), image.get_format(), image.get_array().get_descriptor().width)
print("registers", sweep.num_regs > 0)
