#pragma once

namespace tex2obj { struct Reference; }

struct Image {
  void attach(tex2obj::Reference &to);
  tex2obj::Reference *attached;
};
