// Nothing here compiles source at run time, so the string is only text.
// RUN: %check-migration --expect declaration-in-string | FileCheck %s

// CHECK: :[[@LINE+1]]:21: note: this string declares a reference [declaration-in-string]
const char *usage = "declare it as texture<float> table; and bind it";
texture<float> table;
