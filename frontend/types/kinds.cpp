#include "frontend/types/kinds.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/types/places.h"
#include "frontend/types/type_store.h"

namespace jird {

using enum TypeKind;

std::string function_kind(size_t parameter_count) {
  return fmt::format("a function of {} type{}", parameter_count, parameter_count == 1 ? "" : "s");
}

Kinds kinds_in(const TypeTable& table, TypeId type, TypeList variables) {
  Kinds kinds(variables.size());
  for_each_node(table, type, [&](TypeId, const TypeNode& node) {
    for (size_t i = 0; i < node.children.size(); ++i) {
      const size_t position = std::ranges::find(variables, node.children[i]) - variables.begin();
      if (position < kinds.size() && kinds[position].empty()) {
        kinds[position] = kind_of_child(node, i);
      }
    }
  });
  return kinds;
}

bool has_kind(TypeTable& table, TypeId type, std::string_view kind) {
  const TypeKind found = table.kind(type);
  if (found == Variable || found == Unknown) return true;
  if (kind == kRowKind) return found == Record || found == Variant;
  if (kind == kEffectsKind) return type == kNeverType;
  if (found == Lambda) return kind == function_kind(binder_count(table.node(type)));
  // The bare name of a container stands for its constructor too.
  if (type == TypeId::of(types::Pair)) return kind == function_kind(2);
  if (type == TypeId::of(types::Box)) return kind == function_kind(1);
  return type == TypeId::of(types::Vector) || type == table.list_of(kAnyType);
}

}  // namespace jird
