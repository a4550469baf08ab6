namespace tex2obj { struct Reference; }

struct Image {
  void bindTo(tex2obj::Reference &reference);
  float *data;
};
