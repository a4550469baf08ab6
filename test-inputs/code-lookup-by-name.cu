// A lookup by string still fails. One by address still works.
// RUN: %check-migration --expect lookup-by-name | FileCheck %s

texture<float> table;

void load(float *data) {
  const textureReference *found;
  // CHECK: :[[@LINE+1]]:7: warning: a lookup by name already failed before migration [lookup-by-name]
  if (cudaGetTextureReference(&found, "table") != cudaSuccess)
    cudaGetTextureReference(&found, &table);
  cudaBindTexture(0, found, data, &found->channelDesc, 64);
}
