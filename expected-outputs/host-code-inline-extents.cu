// A bind with no size ends with its allocation, one row may have any pitch, and
// channelDesc is the format of a bind that gives none.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h
#include <cstdio>

static cudaTextureObject_t whole;
static cudaTextureDesc wholeSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};
static cudaTextureObject_t bytes;
static cudaTextureDesc bytesSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};
static cudaChannelFormatDesc bytesFormat = cudaCreateChannelDesc<unsigned char>();

// The bytes from start to the end of its allocation.
static inline size_t bytesToEnd(const void *start) {
  int (*getRange)(size_t *, size_t *, const void *) = NULL;
#if CUDART_VERSION >= 12050
  cudaGetDriverEntryPointByVersion("cuMemGetAddressRange", (void **)&getRange, 12000, 0);
#else
  cudaGetDriverEntryPoint("cuMemGetAddressRange", (void **)&getRange, 0);
#endif
  size_t base, size;
  if (!getRange || getRange(&base, &size, start) != 0)
    return 0;
  return base + size - (size_t)start;
}

static cudaTextureObject_t row;
static cudaTextureDesc rowSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};
static cudaChannelFormatDesc rowFormat = cudaCreateChannelDesc<int>();

__global__ void read(int *out, cudaTextureObject_t whole, cudaTextureObject_t bytes, cudaTextureObject_t row) {
  out[0] = tex1Dfetch<int>(whole, 24);
  out[1] = tex1Dfetch<int>(whole, 128);
  out[2] = tex1Dfetch<unsigned char>(bytes, 8);
  out[3] = tex2D<int>(row, 7, 0);
}

int main(int rows, char **) {
  int host[25], *data, *out;
  for (int i = 0; i < 25; ++i)
    host[i] = i + 1;
  cudaMalloc(&data, sizeof host);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 1, sizeof host);
  cudaResourceDesc wholeResource = {};
  wholeResource.resType = cudaResourceTypeLinear;
  wholeResource.res.linear.devPtr = (void *)data;
  wholeResource.res.linear.desc = cudaCreateChannelDesc<int>();
  wholeResource.res.linear.sizeInBytes = bytesToEnd(wholeResource.res.linear.devPtr);
  if (whole) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(whole);
    whole = 0;
  }
  cudaCreateTextureObject(&whole, &wholeResource, &wholeSampler, NULL);
  cudaResourceDesc bytesResource = {};
  bytesResource.resType = cudaResourceTypeLinear;
  bytesResource.res.linear.devPtr = (void *)data;
  bytesResource.res.linear.desc = bytesFormat;
  bytesResource.res.linear.sizeInBytes = bytesToEnd(bytesResource.res.linear.devPtr);
  if (bytes) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(bytes);
    bytes = 0;
  }
  cudaCreateTextureObject(&bytes, &bytesResource, &bytesSampler, NULL);
  rowFormat = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);
  cudaResourceDesc rowResource = {};
  rowResource.resType = cudaResourceTypePitch2D;
  rowResource.res.pitch2D.devPtr = (void *)data;
  rowResource.res.pitch2D.desc = rowFormat;
  rowResource.res.pitch2D.width = 25;
  rowResource.res.pitch2D.height = rows;
  rowResource.res.pitch2D.pitchInBytes = sizeof host;
  if (rowResource.res.pitch2D.height == 1) /* even one row needs an aligned pitch */
    rowResource.res.pitch2D.pitchInBytes += -rowResource.res.pitch2D.pitchInBytes % 512;
  if (row) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(row);
    row = 0;
  }
  cudaCreateTextureObject(&row, &rowResource, &rowSampler, NULL);
  read<<<1, 1>>>(out, whole, bytes, row);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", host[0], host[1], host[2], host[3]);
}
