NVCCFLAGS = -O2 -arch=sm_35
