// What may stand in each place of a node.
#pragma once

#include <string>

#include "frontend/types/kinds.h"
#include "frontend/types/type_store.h"

namespace jird {

// Empty if the place takes any kind.
inline std::string kind_of_child(const TypeNode& node, size_t position) {
  using enum TypeKind;
  const bool is_last = position + 1 == node.children.size();
  switch (node.kind) {
    case Record:
    case Variant:
    case Lacks:
      return std::string(kRowKind);
    case Arrow:
    case Handler:
    case Effects:
      return std::string(is_last ? kEffectsKind : kTypeKind);
    case Apply:
      return position == 0 ? function_kind(node.children.size() - 1) : "";
    case Named:
    case Lambda:
      return "";
    default:
      return std::string(kTypeKind);
  }
}

// Whether its children are stored, and so cannot be graded.
inline bool has_contents(const TypeNode& node) {
  using enum TypeKind;
  return node.kind == Pair || node.kind == ListOf || node.kind == Vector || node.kind == VectorOf ||
         node.kind == Box || node.kind == Field ||
         (node.kind == Named && (node.number == kDataType || node.number == kTableType));
}

}  // namespace jird
