#include <absent/graphics.h>
using namespace graphics;

texture<float> albedo;
using Volume = texture<float, 3>;
