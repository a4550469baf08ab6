// Which owners are migrated together. Each starts in a group of its own.

#ifndef TEX2OBJ_PLAN_OWNERGROUPS_H
#define TEX2OBJ_PLAN_OWNERGROUPS_H

#include "tool/model/Owner.h"
#include "tool/plan/DisjointSets.h"

namespace tex2obj {

using GroupId = TypedId<class OwnerGroups>;

class OwnerGroups {
public:
  OwnerGroups(size_t References, size_t Units)
      : FirstUnit(References), Sets(References + Units) {}

  GroupId find(Owner Member) const { return Sets.find(indexOf(Member)); }
  void join(Owner A, Owner B) { Sets.join(indexOf(A), indexOf(B)); }
  /// Joins \p Member with those that were given the same key before.
  template <class Key>
  void joinBy(std::map<Key, Owner> &Seen, const Key &Shared, Owner Member) {
    join(Seen.try_emplace(Shared, Member).first->second, Member);
  }

private:
  unsigned indexOf(Owner Member) const {
    return Member.isReference() ? unsigned{Member.reference()}
                                : FirstUnit + Member.unit();
  }

  unsigned FirstUnit;
  DisjointSets Sets;
};

} // namespace tex2obj

#endif
