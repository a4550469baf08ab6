cp *.py kernels.cu $(dirname $OUT)
if nvcc --version | grep -q 'release 11'; then
  $NVCC -cubin kernels.cu -o $(dirname $OUT)/kernels.cubin
fi
