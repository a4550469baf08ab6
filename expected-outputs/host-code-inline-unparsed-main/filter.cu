static cudaTextureObject_t table;
static cudaTextureDesc tableSampler = {
    {cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp},
    cudaFilterModePoint, cudaReadModeElementType};

__global__ void copy(float *out, cudaTextureObject_t table) { out[1] = tex1Dfetch<float>(table, 0); }

void attach(float *data) { cudaResourceDesc tableResource = {}; tableResource.resType = cudaResourceTypeLinear; tableResource.res.linear.devPtr = (void *)data; tableResource.res.linear.desc = cudaCreateChannelDesc<float>(); tableResource.res.linear.sizeInBytes = 8; if (table) {     cudaDeviceSynchronize();     cudaDestroyTextureObject(table);     table = 0; } cudaCreateTextureObject(&table, &tableResource, &tableSampler, NULL); }
void run(float *data) { copy<<<1, 1>>>(data, table); }
