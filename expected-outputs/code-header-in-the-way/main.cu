texture<float> table;

void load(float *data) { cudaBindTexture(0, table, data); }
