// The macros that select one configuration of a unit.

#ifndef TEX2OBJ_MODEL_MACROVALUES_H
#define TEX2OBJ_MODEL_MACROVALUES_H

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace tex2obj {

/// Macros and their values; none stands for undefined, as does a missing entry
/// among those that a parse has seen.
using MacroValues = std::map<std::string, std::optional<int64_t>, std::less<>>;

} // namespace tex2obj

#endif
