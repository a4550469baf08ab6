// One macro declares a texture and something else.
// RUN: %check-migration --exit 1 --expect macro-conflict | FileCheck %s

template <class T> struct mixture {};

#define DECLARE(kind, name) kind##ture<float> name

// CHECK: :[[@LINE+1]]:1: error: no one edit serves every expansion of this text [macro-conflict]
DECLARE(tex, table);
DECLARE(mix, blend);

void load(float *data) { cudaBindTexture(0, table, data); }
