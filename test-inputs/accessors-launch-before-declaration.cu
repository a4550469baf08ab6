// The launch stands above the texture's declaration.
// RUN: %check-migration | not grep warning:

__global__ void copy(float *out);

void run(float *data) { copy<<<1, 1>>>(data); }

texture<float> table;

__global__ void copy(float *out) { *out = tex1Dfetch(table, 0); }

void load(float *data) { cudaBindTexture(0, table, data); }
