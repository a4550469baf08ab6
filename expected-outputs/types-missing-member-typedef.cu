// Not every `type` that fails to parse is this one.
// RUN: %check-migration --no-compile-input --no-compile | not grep error:

#include "tex2obj.h"
#include <absent/traits.h>

struct Value {
  template <class T> typename absent::when<absent::is<T>::value>::type operator=(const T &) {}
};

struct Image {
  typedef tex2obj::Texture<float, 2> type;
};
static Image::type image;

void load(cudaArray *pixels) { image.bind(pixels); }
