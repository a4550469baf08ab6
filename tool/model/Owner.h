// Whom an edit or a refusal belongs to. If an edit turns out wrong, its owner
// tells what else must be dropped with it.

#ifndef TEX2OBJ_MODEL_OWNER_H
#define TEX2OBJ_MODEL_OWNER_H

#include "tool/model/Ids.h"
#include "tool/model/Site.h"
#include <cassert>

namespace tex2obj {

class Owner {
public:
  /// Nobody's: the edit follows from others, as an #include or a realignment
  /// does, and is made once those are settled.
  Owner() = default;
  Owner(ReferenceId Id) : Kind(OfReference), Index(Id) { assert(Id != None); }
  /// The references that a unit handles as values, and cannot tell apart:
  /// `void setUp(textureReference *any)`.
  static Owner valuesOf(UnitId Unit) { return {OfValues, Unit, {}}; }
  /// The repair of one use of another removed API. It stands by itself.
  static Owner fixAt(Site Repaired) { return {OfFix, 0, Repaired}; }

  bool isReference() const { return Kind == OfReference; }
  bool isValues() const { return Kind == OfValues; }
  bool isFix() const { return Kind == OfFix; }
  /// Such owners form groups, and a group is migrated whole or not at all.
  bool hasGroup() const { return isReference() || isValues(); }

  ReferenceId reference() const {
    assert(isReference());
    return Index;
  }
  UnitId unit() const {
    assert(isValues());
    return Index;
  }
  Site fix() const {
    assert(isFix());
    return Repaired;
  }

  auto operator<=>(const Owner &) const = default;

private:
  enum Form { Nobody, OfReference, OfValues, OfFix };

  Owner(Form Kind, unsigned Index, Site Repaired)
      : Kind(Kind), Index(Index), Repaired(Repaired) {}

  Form Kind = Nobody;
  unsigned Index = 0;
  Site Repaired;
};

} // namespace tex2obj

#endif
