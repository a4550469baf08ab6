struct textureReference;

struct Image {
  void bindTo(textureReference &reference);
  float *data;
};
