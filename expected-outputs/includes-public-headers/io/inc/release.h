#pragma once
#include "tex2obj.h"

inline void release(const tex2obj::Reference *table) { tex2obj::call::unbindTexture(table); }
