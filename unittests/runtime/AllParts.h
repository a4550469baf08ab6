// The support header as a project that uses all of it has it.
#ifndef TEX2OBJ_UNITTESTS_RUNTIME_ALLPARTS_H
#define TEX2OBJ_UNITTESTS_RUNTIME_ALLPARTS_H

#include "../../tool/runtime/tex2obj.h"

#include "../../tool/runtime/tex2obj_calls.h"
#include "../../tool/runtime/tex2obj_handles.h"
#include "../../tool/runtime/tex2obj_late.h"
#include "../../tool/runtime/tex2obj_mipmaps.h"
#include "../../tool/runtime/tex2obj_properties.h"
#include "../../tool/runtime/tex2obj_surfaces.h"
#include "../../tool/runtime/tex2obj_variables.h"

#endif
