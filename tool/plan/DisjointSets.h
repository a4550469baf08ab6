// Union-find, for everything that the planner must treat as one.

#ifndef TEX2OBJ_PLAN_DISJOINTSETS_H
#define TEX2OBJ_PLAN_DISJOINTSETS_H

#include <map>
#include <numeric>
#include <vector>

namespace tex2obj {

/// Sets of the numbers below a size. llvm::IntEqClasses cannot be asked while
/// it is built without walking whole chains.
class DisjointSets {
public:
  explicit DisjointSets(size_t Size = 0) : Parents(Size) {
    std::iota(Parents.begin(), Parents.end(), 0U);
  }

  /// The smallest member of the set.
  unsigned find(unsigned Member) const {
    while (Parents[Member] != Member)
      Member = Parents[Member] = Parents[Parents[Member]];
    return Member;
  }
  void join(unsigned A, unsigned B) {
    A = find(A);
    B = find(B);
    Parents[std::max(A, B)] = std::min(A, B);
  }
  /// Joins \p Member with those that were given the same key before.
  template <class Key>
  void joinBy(std::map<Key, unsigned> &Seen, const Key &Shared,
              unsigned Member) {
    join(Seen.try_emplace(Shared, Member).first->second, Member);
  }
  /// For each member, its set's number; sets are numbered from 0 in order.
  std::vector<unsigned> number() const {
    std::vector<unsigned> Numbers(Parents.size());
    unsigned Next = 0;
    for (unsigned Member = 0; Member < Parents.size(); ++Member)
      Numbers[Member] = find(Member) == Member ? Next++ : Numbers[find(Member)];
    return Numbers;
  }

private:
  mutable std::vector<unsigned> Parents;
};

} // namespace tex2obj

#endif
