"""Pasted names that the host computes, in modules that come and go."""

import numpy as np
import pycuda.autoinit
import pycuda.driver as cuda


def show(label, function, **options):
    out = np.zeros(8, np.float32)
    function(cuda.Out(out), block=(8, 1, 1), **options)
    print(label, out.tolist())


class Simulator:
    def __init__(self, scale):
        module = cuda.module_from_file("kernels.cubin")
        self.forcing = module.get_function("forcing")
        self.scale = scale
        self.textures = [
            module.get_texref(f"{field}_{time}")
            for field in ("wind", "tide")
            for time in ("now", "next")
        ]

    def step(self, time):
        for index, texture in enumerate(self.textures):
            values = np.arange(16, dtype=np.float32).reshape(2, 8) * (index + time) * self.scale
            cuda.bind_array_to_texref(cuda.np_to_array(values, "C"), texture)
        show(f"scale {self.scale}, time {time}", self.forcing)


lasting = Simulator(1)
for time in range(3):
    passing = Simulator(time + 2)
    show("fresh", passing.forcing)
    passing.step(time)
    lasting.step(time)
    del passing
