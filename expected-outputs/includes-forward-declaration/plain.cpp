#include "image.h"

bool isAttached(const Image &image) { return image.attached; }
