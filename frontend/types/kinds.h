// What a type variable stands for, which follows from where it is used.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "frontend/types/type_table.h"

namespace jird {

// A kind is its description in a message. It is empty if no use decides it.
using Kinds = std::vector<std::string>;

constexpr std::string_view kTypeKind = "a type";
constexpr std::string_view kRowKind = "a row";
constexpr std::string_view kEffectsKind = "effects";
std::string function_kind(size_t parameter_count);

Kinds kinds_in(const TypeTable& table, TypeId type, TypeList variables);
// For a kind other than `kTypeKind`.
bool has_kind(TypeTable& table, TypeId type, std::string_view kind);

// Calls `parts_of` on each distinct node that is reached. It gives the children to go on to.
template <typename PartsOf>
void walk_nodes(const TypeTable& table, TypeId type, PartsOf parts_of) {
  std::unordered_set<TypeId> seen;
  for (std::vector<TypeId> pending{type}; !pending.empty();) {
    const TypeId next = pending.back();
    pending.pop_back();
    if (next.is_atoms() || !seen.insert(next).second) continue;
    const TypeList parts = parts_of(next, table.node(next));
    pending.insert(pending.end(), parts.begin(), parts.end());
  }
}

// Calls `visit` on each distinct node in a type. The bound of a variable is no part of it.
template <typename Visit>
void for_each_node(const TypeTable& table, TypeId type, Visit visit) {
  walk_nodes(table, type, [&](TypeId id, const TypeNode& node) {
    visit(id, node);
    return node.kind == TypeKind::Variable ? TypeList() : TypeList(node.children);
  });
}

}  // namespace jird
