texture<float> table;

__global__ void copy(float *out) { out[1] = tex1Dfetch(table, 0); }

void attach(float *data) { cudaBindTexture(0, table, data, 8); }
void run(float *data) { copy<<<1, 1>>>(data); }
