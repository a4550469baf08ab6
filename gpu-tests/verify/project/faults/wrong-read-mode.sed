# Bytes are not scaled to [0, 1].
s/cudaReadModeNormalizedFloat/cudaReadModeElementType/
s/tex1Dfetch<float>(grey/tex1Dfetch<unsigned char>(grey/
