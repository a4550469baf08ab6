#pragma once

struct textureReference;

struct Image {
  void attach(textureReference &to);
  textureReference *attached;
};
