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

// Calls `visit` on each distinct node in a type. The bound of a variable is no part of it.
template <typename Visit>
void for_each_node(const TypeTable& table, TypeId type, Visit visit) {
  std::unordered_set<TypeId> seen;
  for (std::vector<TypeId> pending{type}; !pending.empty();) {
    const TypeId next = pending.back();
    pending.pop_back();
    if (next.is_atoms() || !seen.insert(next).second) continue;
    const TypeNode& node = table.node(next);
    visit(next, node);
    if (node.kind == TypeKind::Variable) continue;
    pending.insert(pending.end(), node.children.begin(), node.children.end());
  }
}

}  // namespace jird
