rem café, -arch=sm_13
nvcc -arch=sm_80 a.cu
nvcc -gencode arch=compute_80,code=compute_80 b.cu