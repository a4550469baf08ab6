#include "tex2obj.h"
tex2obj::Texture<unsigned short, 2> &frameTexture();
void search(unsigned short *out);
