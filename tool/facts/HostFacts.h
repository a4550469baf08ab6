// What host code does that bears on a binding, and in which order.

#ifndef TEX2OBJ_FACTS_HOSTFACTS_H
#define TEX2OBJ_FACTS_HOSTFACTS_H

#include "tool/facts/Anchor.h"
#include "tool/scan/LegacyApi.h"
#include <optional>

namespace tex2obj {

/// A functor or lambda that is used before any bind can follow its making, so
/// that it can hold the handles itself.
struct Carrier {
  bool IsLambda = false;
  /// The lambda's statement, or the class's closing brace.
  Anchor Insertion;
  /// The lambda's `[]`, unless it captures by default.
  std::optional<List> Captures;
  /// The `__device__` of constructors that only the host calls.
  std::vector<Span> DeviceMarks;
  /// In C++11, a member with an initializer would end that.
  bool IsAggregate = false;
};

struct HostCall {
  unsigned Caller = None, Callee = None;
  TokenIndex At = None;
};

/// A call of cudaBindTexture or another removed host function.
struct ApiCall {
  Anchor Name;
  const LegacyName *Api = nullptr;
  unsigned Function = None;
  /// Missing where they are not written right after the name.
  std::optional<List> Arguments;
  /// The reference, if the argument names one.
  unsigned Texture = None;
  /// Of the reference's argument; unknown in code that does not parse.
  std::optional<bool> IsPointer;
  bool NeedsParentheses = false;
  /// Its last argument is known to be a number, and so no format.
  bool EndsWithSize = false;
  /// The `{` of a format that is written as a bare list.
  Anchor BracedFormat;
};

/// A sampler field, other than read.
struct SamplerWrite {
  Anchor Field;
  unsigned Texture = None;
  unsigned Function = None;
  /// The text before the field, with its `.` or `->`; empty if the write's
  /// time cannot be told, as when the field's address is taken.
  std::string Object;
  Anchor Semicolon;
  bool IsWholeStatement = false;
  /// A bind or another write of the same holder follows at once.
  bool Superseded = false;
};

struct HostFlow {
  std::vector<HostCall> HostCalls;
  /// The closing brackets of calls whose target is not known.
  std::vector<TokenIndex> HiddenCalls;
};

} // namespace tex2obj

#endif
