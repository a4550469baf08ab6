from pycuda.compiler import SourceModule

module = SourceModule(open("kernel.cu").read())
module.get_texref("image")
