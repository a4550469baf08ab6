// Nothing expands the macro, so it is left.
// RUN: %check-migration --expect unused-macro | FileCheck %s

texture<float> table;

// CHECK: :[[@LINE+1]]:22: warning: 'cudaBindTexture' is left in a macro that nothing expands [unused-macro]
#define REBIND(data) cudaBindTexture(0, table, data)

void load(float *data) { cudaBindTexture(0, table, data); }
