// When one procedure type is below another. The caller says how their parts compare.
#pragma once

#include <functional>

#include "frontend/types/type_table.h"

namespace jird {

using IsBelow = std::function<bool(TypeId, TypeId)>;

// Each type is an `Arrow` or a `Predicate`.
bool is_arrow_below(TypeTable& table, TypeId a, TypeId b, const IsBelow& is_below);
// Each arity of `b` may be served by another arm.
bool is_overload_below(TypeTable& table, TypeList arms, TypeId b, const IsBelow& is_below);
bool are_effects_below(TypeTable& table, TypeId a, TypeId b, const IsBelow& is_below);
// The named effects, and the tail.
std::pair<TypeList, TypeId> split_effects(const TypeTable& table, TypeId effects);
// The declaration of a data type has a bit for each of its first parameters.
constexpr size_t kMaxCovariant = 32;
bool is_covariant(const TypeTable& table, const TypeNode& named, size_t position);
// Whether two nodes have one name, and arguments that are equal or, if covariant, narrower.
bool are_named_alike(TypeTable& table, TypeId a, TypeId b, const IsBelow& is_below);

// The normal form of `Effects` with these children.
TypeId make_effects(TypeTable& table, std::vector<TypeId> children);
// Of an `Arrow`.
ArrowType parts_of_arrow(const TypeTable& table, const TypeNode& node);

}  // namespace jird
