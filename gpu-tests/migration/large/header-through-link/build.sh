test -e app || { mkdir app && ln -s ../lib/deep/ramp.cuh app/view.cuh; }
$NVCC main.cu -o $OUT
