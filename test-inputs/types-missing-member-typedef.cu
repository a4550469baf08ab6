// Not every `type` that fails to parse is this one.
// RUN: %check-migration --no-compile-input --no-compile | not grep error:

#include <absent/traits.h>

struct Value {
  template <class T> typename absent::when<absent::is<T>::value>::type operator=(const T &) {}
};

struct Image {
  typedef texture<float, 2> type;
};
Image::type image;

void load(cudaArray *pixels) { cudaBindTextureToArray(image, pixels); }
