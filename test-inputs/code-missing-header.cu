// A header that is nowhere hides declarations behind its macros, and holds another.
// RUN: %check-migration --exit 1 --expect missing-header,unparsed-mention:4 --no-compile-input --no-compile | FileCheck %s

// CHECK: :[[@LINE+1]]:1: warning: 'absent/tables.h' was not found; try `-- -I FOLDER`, with the folder that holds it [missing-header]
#include "absent/tables.h"

// CHECK: :[[@LINE+2]]:16: error: 'table' is named in code that does not parse: {{.*}} [unparsed-mention]
WARNINGS_OFF
texture<float> table;

typedef texture<int> Integers;
// CHECK: :[[@LINE+1]]:19: error: a reference is declared in code that does not parse
EXPORTED Integers counts;
// CHECK: :[[@LINE+1]]:25: error: 'smooth' is named in code that does not parse
EXPORTED texture<float> smooth(0, cudaFilterModeLinear);

// CHECK: :[[@LINE+1]]:54: error: 'weights' is used as a reference, but is not declared in any header that was found [unparsed-mention]
__global__ void copy(float *out) { *out = tex1Dfetch(weights, 0); }

// CHECK: Can migrate 0 of 2 references.
