# Each launch makes an object and never destroys it.
s/^ *advance<<</cudaResourceDesc resource = {};\ncudaTextureDesc sampler = {};\ncudaTextureObject_t leaked;\ncudaGetTextureObjectResourceDesc(\&resource, source.object());\ncudaCreateTextureObject(\&leaked, \&resource, \&sampler, nullptr);\n&/
