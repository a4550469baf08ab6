// A macro that doubles forty times is refused, within a cap on time and memory.
// RUN: ulimit -t 60 -d 2000000
// RUN: %check-migration --exit 1 --expect parser-crash --no-compile-input --no-compile | FileCheck %s
// CHECK: error: one use of a macro in this unit expands past the limit of 4 million tokens [parser-crash]

texture<float> table;

#define TWICE(x) x x
#define FIVE(x) TWICE(TWICE(TWICE(TWICE(TWICE(x)))))

void run() { FIVE(FIVE(FIVE(FIVE(FIVE(FIVE(FIVE(FIVE(;)))))))) }
