// Prints each loop's microseconds for one bind and launch, in its fastest
// round.
#include "driver.h"
#include <time.h>

enum Bind { SAME_BUFFER, OTHER_BUFFER, OTHER_ARRAY };
enum { ROUNDS = 5, LAUNCHES = 500 };

static CUfunction fetch;
static CUtexref table, image;
static CUdeviceptr out, buffers[2];
static CUarray arrays[2];

static double microseconds(void) {
  struct timespec now;
  CHECK(cuCtxSynchronize());
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static void measure(const char *label, enum Bind bind, long long cycles) {
  void *arguments[] = {&out, &cycles};
  double best = 1e9;
  for (int round = 0; round < ROUNDS; ++round) {
    const double begin = microseconds();
    for (int i = 0; i < LAUNCHES; ++i) {
      if (bind == OTHER_ARRAY)
        CHECK(cuTexRefSetArray(image, arrays[i % 2], CU_TRSA_OVERRIDE_FORMAT));
      else
        CHECK(cuTexRefSetAddress(NULL, table,
                                 buffers[bind == OTHER_BUFFER && i % 2], 4096));
      CHECK(cuLaunchKernel(fetch, 1, 1, 1, 8, 1, 1, 0, NULL, arguments, NULL));
    }
    const double each = (microseconds() - begin) / LAUNCHES;
    best = each < best ? each : best;
  }
  printf("%s\t%f\n", label, best);
}

int main(int argc, char **argv) {
  start();
  CUmodule module = load(argv[argc - 1]);
  fetch = kernel(module, "fetch");
  CHECK(cuModuleGetTexRef(&table, module, "table"));
  CHECK(cuModuleGetTexRef(&image, module, "image"));
  out = ramp(0);
  for (int i = 0; i < 2; ++i) {
    buffers[i] = ramp(i);
    arrays[i] = rampArray(i, 8, 8, 0, 0);
  }
  measure("the same buffer", SAME_BUFFER, 0);
  measure("another buffer", OTHER_BUFFER, 0);
  measure("another array", OTHER_ARRAY, 0);
  measure("another buffer, 40,000 cycles", OTHER_BUFFER, 40000);
  measure("another buffer, 400,000 cycles", OTHER_BUFFER, 400000);
  return 0;
}
