// An answer that may be in doubt. Safety takes Unknown as the worse answer.

#ifndef TEX2OBJ_MODEL_TRUTH_H
#define TEX2OBJ_MODEL_TRUTH_H

namespace tex2obj {

enum class Truth { No, Yes, Unknown };

} // namespace tex2obj

#endif
