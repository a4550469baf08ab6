// The texts of tex2obj.h and of its parts, and which parts some code needs. A
// project's tex2obj.h ends by including the parts that are written beside it.

#ifndef TEX2OBJ_RULES_SUPPORTPARTS_H
#define TEX2OBJ_RULES_SUPPORTPARTS_H

#include "llvm/ADT/StringRef.h"
#include <array>
#include <optional>
#include <set>
#include <string>

namespace tex2obj {

constexpr llvm::StringRef SupportHeaderName = "tex2obj.h";
/// For a host that uses the driver API, and for its kernel files. Each is
/// included by itself there.
constexpr llvm::StringRef DriverHeaderName = "tex2obj_driver.h",
                          HandlesHeaderName = "tex2obj_handles.h";

/// The files of --fix-removed-apis, which are included by themselves.
constexpr std::array<llvm::StringRef, 2> StandaloneFiles{
    "tex2obj_arguments.h", "tex2obj_properties.h"};

/// By file name.
using SupportParts = std::set<llvm::StringRef>;

/// Whether \p Code names the support header's namespace or one of its macros.
bool needsSupportFile(const std::string &Code);
SupportParts partsUsedBy(const std::string &Code);
/// The text of the support file \p Name; that of tex2obj.h includes \p Parts.
std::string supportText(llvm::StringRef Name, const SupportParts &Parts);
/// The parts that a support file includes; none if \p Text is not as this
/// version writes it, line ends aside.
std::optional<SupportParts> recognizeSupportFile(llvm::StringRef Name,
                                                 std::string Text);

/// Whether \p Text is, or was before someone edited it, release 0.1.0's header.
bool isOldHeader(llvm::StringRef Text);
bool isUneditedOldHeader(std::string Text);

} // namespace tex2obj

#endif
