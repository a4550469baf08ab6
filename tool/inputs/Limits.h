// Input past any of these is refused. docs/inputs.md lists them.

#ifndef TEX2OBJ_INPUTS_LIMITS_H
#define TEX2OBJ_INPUTS_LIMITS_H

#include <cstdint>

namespace tex2obj {

constexpr uint64_t MiB = 1 << 20;
constexpr uint64_t MaxSourceBytes = 64 * MiB;
/// From one use of a macro, counting each pass through the macros within it.
constexpr unsigned MaxExpandedTokens = 4'000'000;
constexpr uint64_t MaxDatabaseBytes = 256 * MiB;
constexpr unsigned MaxDatabaseNesting = 16;
/// For all the options files of one command together.
constexpr uint64_t MaxOptionsFileBytes = 4 * MiB;
constexpr unsigned MaxOptionsFiles = 256;
constexpr unsigned MaxIncludeDirs = 4096;
constexpr unsigned MaxForcedIncludes = 64;
/// Options files and forwarded flags within one another.
constexpr unsigned MaxFlagNesting = 16;

} // namespace tex2obj

#endif
