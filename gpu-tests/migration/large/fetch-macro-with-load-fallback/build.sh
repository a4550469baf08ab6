$NVCC -DPLAIN_LOADS main.cu -o $OUT
$NVCC main.cu -o $OUT
