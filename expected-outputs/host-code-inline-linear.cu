// Linear and pitched memory get plain CUDA calls, and no header.
// RUN: %check-migration --style=inline | not grep note:
// RUN: not test -e %t.migration/in-place/project/tex2obj.h

#define CHECK(call) if ((call) != cudaSuccess) return 1

static cudaTextureObject_t table;
static cudaTextureDesc tableSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeElementType};
static cudaTextureObject_t image;
static cudaTextureDesc imageSampler = {
  {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
  cudaFilterModePoint, cudaReadModeNormalizedFloat};

__global__ void sum(float *out, cudaTextureObject_t table, cudaTextureObject_t image) { *out = tex1Dfetch<float>(table, 0) + tex2D<float4>(image, 0, 0).x; }

int main() {
  float *data;
  CHECK(cudaMalloc(&data, 4096));
  cudaResourceDesc tableResource = {};
  tableResource.resType = cudaResourceTypeLinear;
  tableResource.res.linear.devPtr = (void *)data;
  tableResource.res.linear.desc = cudaCreateChannelDesc<float>();
  tableResource.res.linear.sizeInBytes = 4096;
  if (table) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(table);
    table = 0;
  }
  CHECK(cudaCreateTextureObject(&table, &tableResource, &tableSampler, NULL));
  imageSampler.filterMode = cudaFilterModeLinear;
  cudaResourceDesc imageResource = {};
  imageResource.resType = cudaResourceTypePitch2D;
  imageResource.res.pitch2D.devPtr = (void *)data;
  imageResource.res.pitch2D.desc = cudaCreateChannelDesc<uchar4>();
  imageResource.res.pitch2D.width = 4;
  imageResource.res.pitch2D.height = 4;
  imageResource.res.pitch2D.pitchInBytes = 512;
  if (image) {
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(image);
    image = 0;
  }
  CHECK(cudaCreateTextureObject(&image, &imageResource, &imageSampler, NULL));
  sum<<<1, 1>>>(data, table, image);
  cudaDeviceSynchronize();
  CHECK(cudaDestroyTextureObject(table));
  table = 0;
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(image);
  image = 0;
}
