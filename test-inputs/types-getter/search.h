texture<unsigned short, 2> &frameTexture();
void search(unsigned short *out);
