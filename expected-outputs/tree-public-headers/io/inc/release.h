#pragma once
#include "tex2obj.h"

inline void release(const tex2obj::Reference *table) { table->unbind(); }
