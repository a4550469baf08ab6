__global__ void search(unsigned short *, int);
