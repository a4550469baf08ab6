// What tests may ask of the fake libcuda. It aborts where the real one would
// crash or give wrong values, and hands out freed handles and addresses again.
#include <cuda.h>
#ifdef __cplusplus
extern "C" {
#endif
// A module has the textures "image" and "table", the surface "canvas", and the
// plain variable "pointer". A kernel reads the variable that it is named after.
CUmodule fakeLoad(void);
CUfunction fakeKernel(CUmodule module, const char *variable);
CUarray fakeArray(int content, unsigned flags);
void fakeReset(void);
void fakeCapture(int isOn);
void fakeFailNextCreation(void);
// What this thread's last launch read, such as "array 7, surface".
const char *fakeFetched(void);
int fakeWaits(void);
int fakeCreations(void);
int fakeLiveObjects(void);
#ifdef __cplusplus
}
#endif
