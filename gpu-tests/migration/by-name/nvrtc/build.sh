cp kernels.cu $(dirname $OUT)
$NVCC -cudart none host.cpp -lcuda -lnvrtc -o $OUT
