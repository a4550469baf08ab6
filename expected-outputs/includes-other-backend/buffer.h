#ifdef BUFFER_ALLOWED
#if !defined PLAIN_BACKEND
#include "tex2obj.h"
#endif
template <class T> struct Buffer {
  T* data;
#ifndef PLAIN_BACKEND
  tex2obj::Reference* view;
  void attach(const cudaChannelFormatDesc& format) { tex2obj::call::bindTexture(0, view, data, &format); }
#endif
};
#endif
