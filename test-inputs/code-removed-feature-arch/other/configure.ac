AC_ARG_WITH([cuda-arch], AS_HELP_STRING([--with-cuda-arch=sm_20], [the GPU]),
  [cuda_arch=$withval], [cuda_arch=sm_20])
