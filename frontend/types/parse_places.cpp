// Applying a function on types can put a type where it could not be written. This finds those.
#include "frontend/types/parser_state.h"
#include "frontend/types/places.h"

namespace jird {

using enum TypeKind;

TypeId TypeParser::check_places(Syntax* whole, TypeId type) {
  if (type.is_atoms() || !with_checked_places_.insert(type).second) return type;
  TypeNode node = table_.node(type);
  if (binder_count(node) != 0) {
    // Only an opened variable has a kind, and tells whether its bound is graded.
    const std::vector<TypeId> variables =
        node.kind == Mu ? std::vector{use(whole, table_.new_variable("a", type), kTypeKind)}
                        : table_.variables_for(type);
    for (const TypeId variable : variables) check_places(whole, variable);
    node.children = {table_.open(type, variables)};
  }
  for (size_t i = 0; i < node.children.size(); ++i) {
    check_place(whole, node, i);
    check_places(whole, node.children[i]);
  }
  return type;
}

void TypeParser::check_place(Syntax* whole, const TypeNode& node, size_t position) {
  const TypeId part = node.children[position];
  const TypeKind found = table_.kind(part);
  const std::string kind = kind_of_child(node, position);
  if (has_contents(node)) check_ungraded(whole, part);
  if (found == Variable) {
    if (!kind.empty()) use(whole, part, kind);
  } else if (node.kind == Lacks) {
    reject(kMalformedType, whole, "a type variable for `lacks`");
  } else if (kind == kEffectsKind && found != Effects && part != kAnyType &&
             !has_kind(table_, part, kind)) {
    reject(kMalformedType, whole, kind);
  }
}

}  // namespace jird
