// Reasons about #if expressions without a parse. Where it cannot prove an
// answer, it says so.

#ifndef TEX2OBJ_SCAN_CONDITIONS_H
#define TEX2OBJ_SCAN_CONDITIONS_H

#include "tool/model/MacroValues.h"
#include "tool/model/Truth.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <string>

namespace tex2obj {

/// The value of an #if expression; none if it cannot be read.
std::optional<int64_t> evaluateCondition(const std::string &Condition,
                                         const MacroValues &Macros);

/// The value that \p Condition has whatever the macros besides \p Fixed are;
/// none if it may vary, or cannot be read.
std::optional<int64_t> constantValue(const std::string &Condition,
                                     const MacroValues &Fixed = {});

/// Whether some value of the macros besides \p Undefined makes \p Condition
/// hold. Those that only editors define count as undefined too.
Truth canHold(const std::string &Condition,
              llvm::ArrayRef<std::string> Undefined = {});

/// Follows the name of a macro that is called, such as `__has_include`.
constexpr llvm::StringRef AnyArguments = "(...)";

/// The macros that \p Condition names.
std::vector<std::string> macrosIn(const std::string &Condition);

/// The fewest changes to \p Known that make every condition hold; none if there
/// are none, as for `#if 0`.
std::optional<MacroValues> satisfy(llvm::ArrayRef<std::string> Conditions,
                                   const MacroValues &Known);

/// Whether each of \p Conditions is among those that are \p Holding.
bool followFrom(llvm::ArrayRef<std::string> Conditions,
                llvm::ArrayRef<std::string> Holding);

/// Whether it is proved that no setting of macros turns such a branch on.
bool isDead(llvm::ArrayRef<std::string> Conditions);

} // namespace tex2obj

#endif
