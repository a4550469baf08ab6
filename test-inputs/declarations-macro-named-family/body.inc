texture<ELEMENT> NAME(table);

__global__ void NAME(copy)(ELEMENT *out) { *out = tex1Dfetch(NAME(table), 0); }

void NAME(run)(ELEMENT *data) {
  cudaBindTexture(0, NAME(table), data);
  NAME(copy)<<<1, 1>>>(data);
}
#undef ELEMENT
#undef NAME
