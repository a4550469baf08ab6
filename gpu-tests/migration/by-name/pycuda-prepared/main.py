"""Pitched memory, rebound between prepared calls of each kind that wait in two streams."""

import numpy as np
import pycuda.autoinit
import pycuda.driver as cuda

module = cuda.module_from_file("kernels.cubin")
image = module.get_texref("image")
row = module.get_function("row").prepare("Pq", texrefs=[image])
shape = cuda.ArrayDescriptor()
shape.width, shape.height = 6, 4
shape.format, shape.num_channels = cuda.array_format.FLOAT, 1
inputs = [cuda.to_device(np.arange(64, dtype=np.float32) + 100 * i) for i in range(6)]
outputs = [cuda.mem_alloc(32) for _ in range(10)]
streams = [cuda.Stream(), cuda.Stream()]
grid, block = (1, 1), (8, 1, 1)

for i in range(4):
    image.set_address_2d(inputs[i], shape, 64)
    row.prepared_async_call(grid, block, streams[i % 2], outputs[2 * i], 20_000_000)
    row.prepared_async_call(grid, block, streams[i % 2], outputs[2 * i + 1], 0)
image.set_address_2d(inputs[4], shape, 64)
row.prepared_call(grid, block, outputs[8], 0)
image.set_address_2d(inputs[5], shape, 32)
print("timed", row.prepared_timed_call(grid, block, outputs[9], 0)() > 0)
for output in outputs:
    print(cuda.from_device(output, 8, np.float32).tolist())
