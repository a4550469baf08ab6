$NVCC -cubin kernels.cu -o $(dirname $OUT)/kernels.cubin
cp *.py $(dirname $OUT)
