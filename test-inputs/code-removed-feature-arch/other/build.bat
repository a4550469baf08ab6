rem café, -arch=sm_13
nvcc -arch=sm_35 a.cu
nvcc -gencode arch=compute_30,code=compute_30 -gencode arch=compute_35,code=compute_35 b.cu