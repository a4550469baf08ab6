#define FIELD(name) texture<float, cudaTextureType2D> name##_now; \
                    texture<float, cudaTextureType2D> name##_next
FIELD(wind);
FIELD(tide);

extern "C" __global__ void forcing(float *out) {
  const int i = threadIdx.x;
  out[i] = tex2D(wind_now, i, 0) + tex2D(wind_next, i, 0) +
           1000 * (tex2D(tide_next, i, 0) - tex2D(tide_now, i, 0));
}
