#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define SUFFIX _f32
#define TYPED(name) JOIN(name, SUFFIX)

void attach(float *data);
__global__ void TYPED(scale)(float *out, int factor);
__global__ void shift_f32(float *out, int step);
