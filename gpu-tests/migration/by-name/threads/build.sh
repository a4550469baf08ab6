$NVCC -cubin kernels.cu -o $(dirname $OUT)/kernels.cubin
$NVCC -cudart none host.cpp -lcuda -o $OUT
