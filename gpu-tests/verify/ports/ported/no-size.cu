// Wrong: the size that the original leaves out is taken from the first table.
#include "objects.h"

__global__ void copyTable(int count, cudaTextureObject_t table, int *to) {
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    to[i] = tex1Dfetch<int>(table, i);
}

int main() {
  const int sizes[] = {1001, 70003};
  int *to;
  CHECK(cudaMalloc(&to, sizes[1] * sizeof(int)));
  for (int size : sizes) {
    std::vector<int> host(size);
    for (int i = 0; i < size; ++i)
      host[i] = size + 7 * i;
    int *table = upload(host);
    for (int skip : {0, 256}) {
      int count = size - skip, mismatches = 0;
      cudaTextureObject_t object =
          overBuffer(table + skip, (wrong ? sizes[0] : size) - skip);
      copyTable<<<1, 256>>>(count, object, to);
      std::vector<int> r = download(to, count);
      CHECK(cudaDestroyTextureObject(object));
      for (int i = 0; i < count; ++i)
        mismatches += r[i] != host[skip + i];
      printf("%s n=%d hash=%016llx first=%d last=%d wrong=%d\n",
             skip ? "tail" : "whole", count, hashOf(r), r.front(), r.back(),
             mismatches);
    }
    CHECK(cudaFree(table));
  }
}
