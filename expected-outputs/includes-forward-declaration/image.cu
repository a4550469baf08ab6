#include "tex2obj.h"
#include "image.h"

static tex2obj::Texture<float> table;

void Image::attach(tex2obj::Reference &to) {
  attached = &to;
  to.bind(0, 0, &to.channelDesc);
}

void load(Image &image) { image.attach(table); }
