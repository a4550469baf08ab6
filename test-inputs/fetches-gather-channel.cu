// Asked for a channel that the texel lacks, a reference gave the first.
// RUN: %check-migration | not grep warning:

texture<float, 2> single;
texture<float2, 2> pairs;

__global__ void gather(float4 *out) {
  out[0] = tex2Dgather(single, 0, 0, 1);
  out[1] = tex2Dgather(pairs, 0, 0, 1);
}

void run(cudaArray **arrays, float4 *out) {
  cudaBindTextureToArray(single, arrays[0]);
  cudaBindTextureToArray(pairs, arrays[1]);
  gather<<<1, 1>>>(out);
}
