#ifdef BUFFER_ALLOWED
template <class T> struct Buffer {
  T* data;
#ifndef PLAIN_BACKEND
  textureReference* view;
  void attach(const cudaChannelFormatDesc& format) { cudaBindTexture(0, view, data, &format); }
#endif
};
#endif
