// Indices that say what they count. Each converts to and from a plain number,
// but one kind cannot be passed for another, nor compared with it.

#ifndef TEX2OBJ_MODEL_IDS_H
#define TEX2OBJ_MODEL_IDS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <concepts>
#include <cstdint>
#include <vector>

namespace tex2obj {

/// Stands for a missing index of any kind.
constexpr unsigned None = UINT32_MAX;

template <class Counted> class TypedId {
public:
  constexpr TypedId() = default;
  template <std::integral Number>
  constexpr TypedId(Number Index) : Index(static_cast<unsigned>(Index)) {}

  constexpr operator unsigned() const { return Index; }
  constexpr TypedId &operator++() {
    ++Index;
    return *this;
  }

private:
  unsigned Index = 0;
};

template <class Left, class Right>
constexpr bool operator==(TypedId<Left> A, TypedId<Right> B) {
  static_assert(std::same_as<Left, Right>, "these ids count different things");
  return unsigned{A} == unsigned{B};
}

template <class Left, class Right>
constexpr auto operator<=>(TypedId<Left> A, TypedId<Right> B) {
  static_assert(std::same_as<Left, Right>, "these ids count different things");
  return unsigned{A} <=> unsigned{B};
}

using UnitId = TypedId<struct Unit>;
using ReferenceId = TypedId<struct Reference>;
using FunctionId = TypedId<struct Function>;

/// A vector that only one kind of id indexes.
template <class Index, class Element>
class IdVector : public std::vector<Element> {
public:
  using std::vector<Element>::vector;

  Element &operator[](Index Id) { return this->at(Id); }
  const Element &operator[](Index Id) const { return this->at(Id); }

  auto ids() const {
    return llvm::map_range(llvm::seq(this->size()),
                           [](size_t Id) { return Index(Id); });
  }
  auto withIds() { return llvm::zip(ids(), *this); }
  auto withIds() const { return llvm::zip(ids(), *this); }
};

} // namespace tex2obj

#endif
