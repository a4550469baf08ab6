# The kernel writes through a null pointer.
s/paint<<<8, 8>>>(-2.*/copy<<<1, 1>>>(nullptr, source.object());/
