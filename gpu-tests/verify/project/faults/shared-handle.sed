# Queued launches share one device variable, which is set without waiting.
s/^__global__ void take(/__device__ cudaTextureObject_t shared;\n&/
s/(tile, 0)/(shared, 0)/
s/^ *take<<</cudaTextureObject_t now = tile.object();\ncudaMemcpyToSymbol(shared, \&now, sizeof now);\n&/
