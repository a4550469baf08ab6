// Binds and unbinds that are checked, pasted, returned, or a body with no braces.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h
#include <cstdio>

#define cuda(call) do { if (cuda##call != cudaSuccess) return 1; } while (0)

static cudaTextureObject_t table;
static cudaTextureDesc tableSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};

__global__ void copy(float *out, cudaTextureObject_t table) { out[64] = tex1Dfetch<float>(table, 0); }

cudaError_t release() {
  cudaDeviceSynchronize();
  cudaTextureObject_t tableOld = table;
  table = 0;
  return cudaDestroyTextureObject(tableOld);
}

void show(float *data) {
  float value;
  copy<<<1, 1>>>(data, table);
  cudaMemcpy(&value, data + 64, sizeof value, cudaMemcpyDeviceToHost);
  printf("%g\n", value);
}

int main(int count, char **) {
  float host[256] = {3}, *data;
  host[128] = 5;
  cuda(Malloc(&data, sizeof host));
  cuda(Memcpy(data, host, sizeof host, cudaMemcpyHostToDevice));
  cudaResourceDesc tableResource = {};
  tableResource.resType = cudaResourceTypeLinear;
  tableResource.res.linear.devPtr = (void *)data;
  tableResource.res.linear.desc = cudaCreateChannelDesc<float>();
  tableResource.res.linear.sizeInBytes = 4;
  if (table) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(table);
    table = 0;
  }
  cuda(CreateTextureObject(&table, &tableResource, &tableSampler, NULL));
  show(data);
  if (count < 5) {
    cudaResourceDesc tableResource2 = {};
    tableResource2.resType = cudaResourceTypeLinear;
    tableResource2.res.linear.devPtr = (void *)(data + 128);
    tableResource2.res.linear.desc = cudaCreateChannelDesc<float>();
    tableResource2.res.linear.sizeInBytes = 4;
    if (table) {
      cudaDeviceSynchronize();
      cudaDestroyTextureObject(table);
      table = 0;
    }
    cuda(CreateTextureObject(&table, &tableResource2, &tableSampler, NULL)); // the second half
  }
  else {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(table);
    table = 0;
  }
  show(data);
  if (release() != cudaSuccess)
    return 1;
  show(data);
  cudaResourceDesc tableResource3 = {};
  tableResource3.resType = cudaResourceTypeLinear;
  tableResource3.res.linear.devPtr = (void *)data;
  tableResource3.res.linear.desc = cudaCreateChannelDesc<float>();
  tableResource3.res.linear.sizeInBytes = 4;
  if (table) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(table);
    table = 0;
  }
  if (cudaCreateTextureObject(&table, &tableResource3, &tableSampler, NULL) != cudaSuccess)
    return 1;
  show(data);
}
