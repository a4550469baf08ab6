$NVCC -cubin kernels.cu -o $(dirname $OUT)/kernels.cubin
$NVCC -cudart none module.cpp host.cpp -lcuda -o $OUT
