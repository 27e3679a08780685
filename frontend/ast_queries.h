// What a node of the core language names or calls.
#pragma once

#include <cstddef>
#include <optional>
#include <variant>

#include "frontend/ast.h"

namespace jird::ast {

// Null unless the node is a reference.
inline Variable* variable_in(const Node& node) {
  const auto* reference = std::get_if<Reference>(&node.form);
  return reference != nullptr ? reference->variable : nullptr;
}

// Null unless the node is a call of a variable.
inline Variable* variable_called(const Node& node) {
  const auto* call = std::get_if<Call>(&node.form);
  return call != nullptr ? variable_in(*call->callee) : nullptr;
}

inline std::optional<PrimId> primitive_called(const Call& call) {
  const auto* callee = std::get_if<Primitive>(&call.callee->form);
  return callee != nullptr ? std::optional(callee->prim) : std::nullopt;
}

inline size_t count_references(const Node& node, const Variable& variable) {
  size_t count = variable_in(node) == &variable ? 1 : 0;
  for_each_part(node, [&](const Node& part) { count += count_references(part, variable); });
  return count;
}

}  // namespace jird::ast
