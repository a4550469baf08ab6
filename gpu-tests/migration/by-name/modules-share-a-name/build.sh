$NVCC -cubin plain.cu -o $(dirname $OUT)/plain.cubin
$NVCC -cubin pairs.cu -o $(dirname $OUT)/pairs.cubin
$NVCC -cudart none host.cpp -lcuda -o $OUT
