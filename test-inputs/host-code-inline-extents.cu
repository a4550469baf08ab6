// A bind with no size ends with its allocation, one row may have any pitch, and
// channelDesc is the format of a bind that gives none.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h
#include <cstdio>

texture<int> whole;
texture<unsigned char> bytes;
texture<int, 2> row;

__global__ void read(int *out) {
  out[0] = tex1Dfetch(whole, 24);
  out[1] = tex1Dfetch(whole, 128);
  out[2] = tex1Dfetch(bytes, 8);
  out[3] = tex2D(row, 7, 0);
}

int main(int rows, char **) {
  int host[25], *data, *out;
  for (int i = 0; i < 25; ++i)
    host[i] = i + 1;
  cudaMalloc(&data, sizeof host);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 1, sizeof host);
  cudaBindTexture(0, whole, data);
  cudaBindTexture(0, bytes, data, bytes.channelDesc);
  row.channelDesc = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);
  cudaBindTexture2D(0, row, data, 25, rows, sizeof host);
  read<<<1, 1>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", host[0], host[1], host[2], host[3]);
}
