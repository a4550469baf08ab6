// Reachability, for the handles that functions need from their callees.

#ifndef TEX2OBJ_PLAN_SPREAD_H
#define TEX2OBJ_PLAN_SPREAD_H

#include <map>
#include <set>
#include <vector>

namespace tex2obj {

/// Carries values along a graph's edges, each over each edge once.
template <class Node, class Value> class Spread {
public:
  void connect(const Node &From, const Node &To) { Edges[From].insert(To); }
  void add(const Node &At, const Value &Carried) {
    if (Values[At].insert(Carried).second)
      Pending.emplace_back(At, Carried);
  }
  void run() {
    while (!Pending.empty()) {
      const auto [At, Carried] = Pending.back();
      Pending.pop_back();
      for (const Node &Next : Edges[At])
        add(Next, Carried);
    }
  }

  std::map<Node, std::set<Value>> Values;

private:
  std::map<Node, std::set<Node>> Edges;
  std::vector<std::pair<Node, Value>> Pending;
};

} // namespace tex2obj

#endif
